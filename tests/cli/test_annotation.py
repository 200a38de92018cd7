"""Annotations, priors, gene sets and regulators, as their makers publish them."""

import pytest

MATRIX = "id\ta\tb\n" + "".join(f"{{{k}}}\t{k}\t7\n" for k in range(4))
ENSEMBL = [f"ENSG0{k}.{k + 1}" for k in range(4)]
PROBES = ["1_at", "2_at", "3_at", "4_at"]
SYMBOLS = ["TP53", "WRAP53", "MYC", "TF"]
PLACES = [("17", 100, 500), ("17", 500, 900), ("8", 100, 500), ("17", 901, 950)]


@pytest.fixture
def inspect(rewired, tmp_path):
    def run(genes, option, text, *options, status=0):
        (tmp_path / "m.tsv").write_text(MATRIX.format(*genes))
        (tmp_path / "file").write_text(text)
        done = rewired("inspect", "m.tsv", option, "file", *options, status=status, cwd=tmp_path)
        return done.stderr if status else done.stdout

    return run


def rows(form, names=ENSEMBL):
    genes = zip(names, SYMBOLS, PLACES, strict=True)
    return "".join(form.format(id=i.split(".")[0], symbol=s, c=c, a=a, b=b, m=a + 10) for i, s, (c, a, b) in genes)


GENE_MODELS = {
    "GTF": "#!genome-build X\n" + rows('{c}\tx\tgene\t{a}\t{b}\t.\t+\t.\tgene_id "{id}.9"; gene_name "{symbol}";\n'),
    "GTF of exons": rows(
        '{c}\tx\texon\t{a}\t{m}\t.\t-\t.\tgene_id "{id}"; transcript_id "T{id}"; gene_name "{symbol}";\r\n'
        '{c}\tx\texon\t{b}\t{b}\t.\t-\t.\tgene_id "{id}"; transcript_id "T{id}"; gene_name "{symbol}";\r\n'
    ),
    "GFF3": "##gff-version 3\n" + rows("{c}\tx\tgene\t{a}\t{b}\t.\t+\t.\tID=gene:{id};Name={symbol};gene_id={id}\n"),
    "GFF3, CR and spaces": rows("{c}\tx\tgene\t{a}\t{b}\t.\t+\t.\tID=gene:{id};Name={symbol};gene_id={id}  \r"),
    "BioMart": "Gene name,Gene stable ID,Chromosome/scaffold name,Gene start (bp),Gene end (bp)\n"
    + rows("{symbol},{id},{c},{a},{b}\n"),
}


@pytest.mark.parametrize("form", GENE_MODELS)
def test_genes_get_symbols_and_those_that_overlap_share_a_locus(inspect, form):
    summary = inspect(ENSEMBL, "--annotation", GENE_MODELS[form])
    assert "ENSG00.1 = TP53, ENSG01.2 = WRAP53, ENSG02.3 = MYC and ENSG03.4 = TF\n" in summary
    assert "One locus: ENSG00.1 with ENSG01.2\n" in summary
    assert "One locus: TP53 with WRAP53\n" in inspect(SYMBOLS, "--annotation", GENE_MODELS[form])


PLATFORM = "1_at\tU1\tthe gene p53\t{0}\n2_at\tU2\tnone\t---\n3_at\tU3\tthe same again\t{1}\n4_at\tU4\tnone\t---\n"
PLATFORMS = {
    "table": "#ID = probe\n#Gene Symbol = \nID\tGB_ACC\tGene Name\tGene Symbol\n"
    + PLATFORM.format("TP53", "WRAP53 /// TP53"),
    "SOFT": "^PLATFORM = GPL0\n!Platform_title = x\n!platform_table_begin\nID\tGB_ACC\tTitle\tgene_assignment\n"
    + PLATFORM.format("NM_1 // TP53 // tumor protein // 17p13", "NM_2 // TP53 // a /// NM_3 // TP53 // b")
    + "!platform_table_end\n^SAMPLE = GSM1\n2_at\t1\t1\t1\n",
    "no header": "TP53,3_at\nTP53,1_at\nNA,2_at\nNA,4_at\n",
    "from R": '"","PROBEID","SYMBOL"\n"1","1_at","TP53"\n"2","2_at",NA\n"3","3_at","TP53"\n"4","4_at",NA\n',
}


@pytest.mark.parametrize("form", PLATFORMS)
def test_probes_of_one_gene_share_a_locus(inspect, form):
    summary = inspect(PROBES, "--annotation", PLATFORMS[form])
    assert "Symbols:   1_at = TP53 and 3_at = TP53\nOne locus: 1_at with 3_at\n" in summary


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (GENE_MODELS["GTF"], "has none of the genes"),
        (GENE_MODELS["GTF"] + "17\tx\tgene\t5", "line 6 lacks the nine fields"),
        (rows("{id},{symbol},NM_{symbol}\n", PROBES), "column 2 (such as 'TP53') or in column 3"),
        (rows("{id},{a}\n", PROBES), "no column of symbols"),
    ],
)
def test_an_annotation_that_cannot_serve_is_refused(inspect, text, message):
    assert message in inspect(PROBES, "--annotation", text, status=2)


PRIORS = {
    "DoRothEA": "tf\tconfidence\ttarget\tmor\nMYC\tA\tTF\t1\nTP53\tB\tMYC\t-1\nTP53\tA\tTP53\t1\n",
    "CollecTRI": ",source,target,weight,PMID\n0,MYC,TF,1.0,12\n1,TP53,MYC,-0.5,13\n2,TP53,TF,0,14\n",
    "targets first": "Target;TF;sign\nTF;MYC;+\nMYC;TP53;-\n",
    "OmniPath": "source\ttarget\tsource_genesymbol\ttarget_genesymbol\tis_stimulation\tis_inhibition\n"
    "P1\tP2\tMYC\tTF\tTrue\tFalse\nP3\tP1\tTP53\tMYC\tFalse\tTrue\n",
    "TRRUST": "MYC\tTF\tActivation\t12\nTP53\tMYC\tUnknown\t13\nTP53\tMYC\tRepression\t14\n",
}


@pytest.mark.parametrize("form", PRIORS)
def test_a_prior_has_each_regulation_once_with_its_sign(inspect, form):
    assert "Prior:     MYC activates TF and TP53 represses MYC\n" in inspect(SYMBOLS, "--prior", PRIORS[form])


def test_a_prior_without_signs_or_with_both(inspect):
    for text in ("TF MYC\nMYC TP53\n", "TF\tpd\tMYC\nMYC\tpd\tTP53\n", "TF,MYC,1\nTF,MYC,-1\nMYC,TP53,\n"):
        assert "Prior:     MYC regulates TP53 and TF regulates MYC\n" in inspect(SYMBOLS, "--prior", text)
    assert "two columns that name genes" in inspect(SYMBOLS, "--prior", "TP53\nMYC\n", status=2)
    assert "line 2: the weight 'high'" in inspect(SYMBOLS, "--prior", "tf,target,weight\nMYC,TF,high\n", status=2)


@pytest.mark.parametrize("form", ["DoRothEA", "targets first", "OmniPath"])
def test_the_regulators_of_a_network_are_its_sources(inspect, form):
    assert "Sources:   MYC and TP53\n" in inspect(SYMBOLS, "--regulators", PRIORS[form])


GENE_SETS = {
    "GMT": "A\thttp://a\tTP53\tMYC\nB\tB\tTF\tMYC\tWRAP53\n",
    "GMT without descriptions": "A\tTP53\tMYC\nB\tTF\tMYC\tWRAP53\n",
    "msigdbr": "gene_symbol,ncbi_gene,source_gene,gs_id,gs_name,gs_description\n"
    + "".join(
        f'{gene},1,X,M1,{name},"Genes, up"\n'
        for name, gene in zip("AAABBB", ["TP53", "MYC", "MYC", "TF", "MYC", "WRAP53"], strict=True)
    ),
    "decoupler": "source,target,weight\nA,TP53,1\nA,MYC,1\nB,TF,1\nB,MYC,-1\nB,WRAP53,1\n",
    "genes first, no header": "TP53\tA\nMYC\tA\nTF\tB\nMYC\tB\nWRAP53\tB\n",
}


@pytest.mark.parametrize("form", GENE_SETS)
def test_every_form_gives_the_same_gene_sets(inspect, form):
    assert "Gene sets: A (2) and B (3)\n" in inspect(SYMBOLS, "--gene-sets", GENE_SETS[form])


def test_lists_may_use_the_symbols_of_the_annotation(inspect, tmp_path):
    (tmp_path / "genes.gtf").write_text(GENE_MODELS["GTF"])
    summary = inspect(ENSEMBL, "--prior", PRIORS["OmniPath"], "--annotation", "genes.gtf")
    assert "Prior:     MYC activates TF and" in summary
