#include "io/text/vocabulary.hpp"

#include <algorithm>
#include <unordered_map>

#include "base/text.hpp"
#include "io/text/delimited.hpp"

namespace rewired {
namespace {

/// No word here may be the symbol of a gene, as TF and IDS are in humans and run is in flies.
std::unordered_map<std::string, Heading> known_headings() {
    std::unordered_map<std::string, Heading> known = {{"", Heading::unnamed}};
    const auto add = [&](Heading kind, std::string_view words) {
        for (const std::string& word : split_cells(words, ' ')) known[word] = kind;
    };
    add(Heading::unnamed, "unnamed0 index rownames rowname");
    add(Heading::identifier, "id name names identifier");
    add(Heading::gene_identifier,
        "gene genes geneid geneids ensembl ensemblid ensemblgene ensemblgeneid entrez entrezid entrezgene entrezgeneid "
        "idref probe probeid probesetid feature featureid transcript transcriptid targetid regulator");
    add(Heading::gene_symbol,
        "symbol symbols genesymbol genesymbols genename genenames hugosymbol hgncsymbol mgisymbol externalgenename "
        "geneshortname featurename prgenesymbol");
    add(Heading::sample_identifier,
        "sample samples sampleid sampleids samplename samplenames barcode barcodes cell cellid geoaccession");
    add(Heading::description, "description genedescription");
    add(Heading::gene_property,
        "chr chrom chromosome start end strand length effectivelength width biotype genetype basemean logfc "
        "log2foldchange pvalue padj fdr total sum");
    add(Heading::sample_property,
        "age sex bmi batch lane plate replicate donor patient patientid subject subjectid condition treatment class "
        "status stage");
    return known;
}

}  // namespace

std::string bare_word(std::string_view text) {
    std::string word = lower_case(text);
    std::erase_if(word, [](unsigned char byte) {
        return byte < 0x80 && (byte < 'a' || byte > 'z') && (byte < '0' || byte > '9');
    });
    return word;
}

bool heads_genes(std::string_view heading) {
    const Heading kind = kind_of_heading(heading);
    return kind == Heading::gene_symbol || kind == Heading::gene_identifier;
}

bool is_gene_type(std::string_view feature_type) {
    return is_any_word(feature_type, {"gene expression"});
}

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
    std::vector<std::string> names = {options.group, options.trait, options.within, options.paired,
                                      options.unit == "none" ? "" : options.unit};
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
