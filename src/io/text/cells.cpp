#include "io/text/cells.hpp"

#include <fast_float/fast_float.h>

#include <algorithm>
#include <array>
#include <boost/nowide/utf/utf.hpp>

#include "base/text.hpp"
#include "io/text/delimited.hpp"

namespace rewired {
namespace {

bool is_digit(char byte) {
    return byte >= '0' && byte <= '9';
}

/// Numbers become 9, the name of a month M, and separators -.
std::string date_pattern(std::string_view name) {
    std::string pattern;
    while (!name.empty()) {
        std::size_t length = 1;
        if (is_digit(name.front())) {
            length = std::ranges::find_if_not(name, is_digit) - name.begin();
            pattern += length <= 2 || length == 4 ? '9' : '?';
        } else if (std::string_view("-/. ").find(name.front()) != std::string_view::npos) {
            pattern += '-';
        } else if (is_any_word(name.substr(0, 3), {"feb", "mar", "apr", "sep", "oct", "nov", "dec"})) {
            length = 3;
            pattern += 'M';
        } else {
            return {};
        }
        name.remove_prefix(length);
    }
    return pattern;
}

}  // namespace

std::string valid_utf8(std::string_view bytes) {
    namespace utf = boost::nowide::utf;
    std::string text;
    text.reserve(bytes.size());
    for (auto at = bytes.begin(); at != bytes.end();) {
        auto next = at;
        const bool is_valid = utf::is_valid_codepoint(utf::utf_traits<char>::decode(next, bytes.end()));
        text += is_valid ? std::string_view(at, next) : "\xef\xbf\xbd";
        at = is_valid ? next : at + 1;
    }
    return text;
}

std::string as_name(std::string_view cell) {
    constexpr std::string_view no_break_space = "\xc2\xa0";
    std::string name = valid_utf8(cell);
    std::size_t kept = 0;
    for (std::size_t at = 0; at < name.size(); ++at) {
        const bool is_no_break = std::string_view(name).substr(at).starts_with(no_break_space);
        name[kept++] = is_no_break || static_cast<unsigned char>(name[at]) < ' ' ? ' ' : name[at];
        at += is_no_break ? 1 : 0;
    }
    name.resize(kept);
    std::string_view core = trimmed(name);
    if (core.size() > 1 && core[0] == '\'' && std::string_view("=+-@'").find(core[1]) != std::string_view::npos) {
        core.remove_prefix(1);
    }
    return core.size() == name.size() ? name : std::string(core);
}

std::string shown(std::string_view cell) {
    constexpr std::size_t most = 60;
    return "'" + as_name(cell.substr(0, most)) + (cell.size() > most ? "...'" : "'");
}

bool is_missing_value(std::string_view cell) {
    return is_missing_label(cell) || is_any_word(cell, {"none", "null", "."});
}

std::optional<double> as_number(std::string_view cell, char decimal_mark) {
    constexpr std::string_view minus_sign = "\xe2\x88\x92";
    if (cell.starts_with(minus_sign)) return as_number("-" + std::string(cell.substr(minus_sign.size())), decimal_mark);
    if (cell.starts_with('+') && !cell.starts_with("+-")) cell.remove_prefix(1);
    if (cell.empty()) return std::nullopt;
    double value = 0;
    const char *begin = cell.data(), *end = begin + cell.size();
    const fast_float::parse_options format(fast_float::chars_format::general, decimal_mark);
    const auto result = fast_float::from_chars_advanced(begin, end, value, format);
    // Out of range, the value is zero or infinite, as it should be.
    if (result.ec == std::errc::invalid_argument || result.ptr != end) return std::nullopt;
    return value;
}

bool is_digits(std::string_view cell) {
    return !cell.empty() && std::ranges::all_of(cell, is_digit);
}

bool resembles_number(std::string_view cell) {
    if (as_number(cell) || as_number(cell, ',')) return true;
    if (cell.starts_with('#') && cell.ends_with('!')) return true;  // A spreadsheet's error, such as #DIV/0!.
    constexpr std::string_view signs = "+-()%<>\xe2\x88\x92";
    const std::size_t first = cell.find_first_not_of(signs);
    if (first == std::string_view::npos || !is_digit(cell[first])) return false;
    const std::string_view digits = cell.substr(first, cell.find_last_not_of(signs) + 1 - first);
    return digits.find_first_not_of("0123456789.,' \xc2\xa0\xe2\x80\xaf") == std::string_view::npos;
}

bool resembles_date(std::string_view name) {
    constexpr std::array<std::string_view, 5> patterns = {"9-M", "M-9", "9-M-9", "M-9-9", "9-9-9"};
    return std::ranges::count(patterns, date_pattern(name)) > 0;
}

}  // namespace rewired
