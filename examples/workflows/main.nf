params.shards = 4

process SHARD {
    cpus 8
    input:
    val k
    path expression
    path samples
    output:
    path "shard-*"
    script:
    """
    rewired run $expression --samples $samples --case lymphoid \\
        --shard $k/${params.shards} --threads ${task.cpus} --out .
    """
}

process MERGE {
    cpus 8
    publishDir ".", mode: "copy"
    input:
    path shards
    output:
    path "results"
    script:
    "rewired merge $shards --threads ${task.cpus} --out results"
}

workflow {
    shards = SHARD(channel.of(1..params.shards), file("examples/blood/expression.tsv"),
                   file("examples/blood/samples.tsv"))
    MERGE(shards.collect())
}
