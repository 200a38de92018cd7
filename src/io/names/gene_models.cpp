#include "io/names/gene_models.hpp"

#include <algorithm>
#include <array>

#include "base/fail.hpp"
#include "base/progress.hpp"
#include "io/text/cells.hpp"

namespace rewired {
namespace {

std::string_view take_part(std::string_view& text, char end) {
    const std::string_view part = text.substr(0, text.find(end));
    text.remove_prefix(std::min(text.size(), part.size() + 1));
    return part;
}

/// A line ends with LF, CRLF or CR.
std::string_view take_line(std::string_view& text) {
    const std::string_view line(text.begin(),
                                std::ranges::find_if(text, [](char byte) { return byte == '\n' || byte == '\r'; }));
    text.remove_prefix(line.size());
    text.remove_prefix(text.starts_with("\r\n") ? 2 : std::min<std::size_t>(text.size(), 1));
    return line;
}

struct Feature {
    std::string_view sequence, type, attributes;
    std::optional<std::int64_t> start, end;

    explicit Feature(std::string_view line) {
        std::array<std::string_view, 9> fields;
        for (std::string_view& field : fields) field = take_part(line, '\t');
        std::tie(sequence, type, attributes) = std::tie(fields[0], fields[2], fields[8]);
        if (fields[6].size() == 1) std::tie(start, end) = std::pair(as_position(fields[3]), as_position(fields[4]));
    }

    [[nodiscard]] bool is_sound() const { return start && end && *start <= *end && !attributes.empty(); }

    /// From this place in the attributes to the end of a value.
    [[nodiscard]] std::string_view after(std::size_t at) const {
        const std::string_view rest = attributes.substr(std::min(at, attributes.size()));
        return trimmed(rest.substr(0, rest.find_first_of("\";,")));
    }

    /// Of `key "value";` in GTF, and of `key=value;` in GFF3.
    [[nodiscard]] std::string_view attribute(std::string_view key) const {
        for (std::string_view rest = attributes; !rest.empty();) {
            const std::string_view part = trimmed(take_part(rest, ';'));
            if (!part.starts_with(key) || part.find_first_of(" =") != key.size()) continue;
            const std::size_t value = key.size() + (part.substr(key.size() + 1).starts_with('"') ? 2 : 1);
            return after(part.data() - attributes.data() + value);
        }
        return {};
    }

    /// NCBI gives it as a cross-reference.
    [[nodiscard]] std::string_view entrez() const {
        constexpr std::string_view prefix = "GeneID:";
        const std::size_t at = attributes.find(prefix);
        return at == std::string_view::npos ? "" : after(at + prefix.size());
    }

    [[nodiscard]] std::string_view symbol() const {
        for (const std::string_view key : {"gene_name", "gene_symbol", "gene"}) {
            if (const std::string_view name = attribute(key); !name.empty()) return name;
        }
        return type.ends_with("gene") ? attribute("Name") : "";
    }
};

bool is_passed_over(std::string_view line) {
    return trimmed(line).empty() || line.starts_with('#') || line.starts_with("track ");
}

}  // namespace

std::optional<std::int64_t> as_position(std::string_view cell) {
    const std::optional<double> number = as_number(cell);
    return number && *number > 0 && *number < 1e15 ? std::optional<std::int64_t>(*number) : std::nullopt;
}

bool holds_gene_models(std::string_view text) {
    std::string_view line;
    while (!text.empty() && is_passed_over(line)) line = take_line(text);
    return Feature(line).is_sound();
}

Annotation read_gene_models(const std::string& origin, const Bytes& text, const Expression& matrix) {
    const KnownGenes known(&matrix);
    Annotation annotation{origin, std::vector<Cells>(matrix.genes.size())};
    // Each row's latest locus. The lines of a gene follow each other, or all overlap its first.
    std::vector<std::int64_t> latest(matrix.genes.size(), -1);
    std::array<std::string_view, 2> previous;
    std::vector<int> rows;
    std::string symbol;
    std::string_view rest = text.view;
    for (std::int64_t number = 1; !rest.empty() && !rest.starts_with("##FASTA"); ++number) {
        const std::string_view line = take_line(rest);
        if (is_passed_over(line)) continue;
        const Feature feature(line);
        if (!feature.is_sound())
            refuse("{}, line {} lacks the nine fields of GTF or GFF3. Download the file again.", origin, number);
        const std::array names = {feature.attribute("gene_id"), feature.attribute("transcript_id")};
        const bool goes_on = names == previous && !names[0].empty();
        if (!goes_on) {
            check_cancelled();
            previous = names;
            symbol = as_name(feature.symbol());
            const std::string_view own = feature.type.ends_with("gene") ? feature.attribute("ID") : "";
            rows.clear();
            for (const std::string_view name : {names[0], own, names[1], feature.entrez(), std::string_view(symbol)}) {
                if (rows.empty()) rows = known.find(std::string(name));
            }
        }
        for (const int row : rows) {
            Cells& symbols = annotation.symbols[row];
            if (!symbol.empty() && (symbols.empty() || symbols.back() != symbol)) symbols.push_back(symbol);
            Locus* const last = latest[row] < 0 ? nullptr : &annotation.loci[latest[row]];
            if (last != nullptr && last->sequence == feature.sequence &&
                (goes_on || (*feature.start <= last->end && last->start <= *feature.end))) {
                last->start = std::min(last->start, *feature.start);
                last->end = std::max(last->end, *feature.end);
            } else {
                latest[row] = std::ssize(annotation.loci);
                annotation.loci.push_back(
                    {matrix.genes[row], std::string(feature.sequence), *feature.start, *feature.end});
            }
        }
    }
    return annotation;
}

}  // namespace rewired
