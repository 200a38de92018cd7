#include "io/text/vocabulary.hpp"

#include <algorithm>
#include <unordered_map>

#include "base/text.hpp"
#include "io/text/delimited.hpp"

namespace rewired {
namespace {

/// In lower case, without ASCII punctuation or spaces.
std::string bare_word(std::string_view text) {
    std::string word = lower_case(text);
    std::erase_if(word, [](unsigned char byte) {
        return byte < 0x80 && (byte < 'a' || byte > 'z') && (byte < '0' || byte > '9');
    });
    return word;
}

/// No word here may be the symbol of a gene, as TF and IDS are in humans and run is in flies.
std::unordered_map<std::string, Heading> known_headings() {
    std::unordered_map<std::string, Heading> known = {{"", Heading::unnamed}};
    const auto add = [&](Heading kind, std::string_view words) {
        for (const std::string& word : split_cells(words, ' ')) known[word] = kind;
    };
    add(Heading::unnamed, "unnamed0 index rownames rowname");
    add(Heading::identifier, "id name names identifier");
    add(Heading::gene_identifier,
        "gene genes geneid geneids ensembl ensemblid ensemblgene ensemblgeneid ensgene entrez entrezid entrezgene "
        "entrezgeneid ncbigeneid idref probe probeid probeset probesetid probename feature features featureid "
        "transcript transcriptid targetid trackingid tx locustag orf mirna mirnaid protein proteinid hybridizationref "
        "regulator regulators locus locusid hgncid");
    add(Heading::gene_symbol,
        "symbol symbols genesymbol genesymbols genename genenames hugosymbol hgncsymbol mgisymbol externalgenename "
        "geneshortname featurename prgenesymbol");
    add(Heading::sample_identifier,
        "sample samples sampleid sampleids samplename samplenames barcode barcodes cell cellid geoaccession");
    add(Heading::description, "description genedescription");
    add(Heading::gene_property,
        "chr chrom chromosome chromosomename seqnames start end stop startposition endposition genestart geneend "
        "strand length genelength effectivelength width  cytoband biotype genebiotype genetype taxid "
        "basemean logfc log2fc log2foldchange foldchange lfcse logcpm aveexpr pvalue pval padj adjpval qvalue "
        "fdr mean average total sum");
    add(Heading::sample_property,
        "age sex gender bmi batch lane plate replicate purity donor patient patientid subject subjectid condition "
        "treatment class label status stage grade timepoint");
    return known;
}

}  // namespace

Heading kind_of_heading(std::string_view heading) {
    static const std::unordered_map<std::string, Heading> known = known_headings();
    const auto found = known.find(bare_word(heading));
    return found == known.end() ? Heading::unknown : found->second;
}

bool is_read_summary(std::string_view name) {
    static const std::vector<std::string> summaries = split_cells(
        "no_feature ambiguous too_low_aQual not_aligned alignment_not_unique N_unmapped N_multimapping N_noFeature "
        "N_ambiguous",
        ' ');
    // HTSeq has put two underscores in front since version 0.5.4, and R puts an X before those.
    if (name.starts_with("__") || name.starts_with("X__")) name.remove_prefix(name.find('_') + 2);
    return std::ranges::count(summaries, name) > 0;
}

bool is_total(std::string_view name) {
    return is_among(bare_word(name), {"total", "totals", "grandtotal", "sum"});
}

std::vector<std::string> design_columns(const Options& options) {
    std::vector<std::string> names = {options.group, options.paired, options.unit == "none" ? "" : options.unit};
    names.insert(names.end(), options.covariates.begin(), options.covariates.end());
    std::erase(names, "");
    return names;
}

bool is_among(std::string_view name, const std::vector<std::string>& names) {
    return std::ranges::any_of(names, [&](const std::string& other) {
        return other.size() == name.size() && lower_case(other) == lower_case(name);
    });
}

}  // namespace rewired
