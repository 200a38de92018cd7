#include "output/report/page_json.hpp"

#include <fmt/format.h>

#include <cmath>

#include "output/folder/tsv_writer.hpp"

namespace rewired {

void PageJson::separate() {
    if (!text_.empty() && text_.back() != '[' && text_.back() != '{' && text_.back() != ':') text_ += ',';
}

void PageJson::value(std::string_view text) {
    separate();
    text_ += '"';
    for (const char letter : text) {
        // Without `<`, no text can end the script element or open a comment.
        if (static_cast<unsigned char>(letter) < ' ' || letter == '"' || letter == '\\' || letter == '<') {
            text_ += fmt::format("\\u{:04x}", static_cast<int>(letter));
        } else {
            text_ += letter;
        }
    }
    text_ += '"';
}

void PageJson::value(double number) {
    separate();
    if (std::isfinite(number)) {
        append_number(text_, number);
    } else {
        text_ += "null";
    }
}

void PageJson::value(std::int64_t integer) {
    separate();
    text_ += std::to_string(integer);
}

void PageJson::value(bool flag) {
    separate();
    text_ += flag ? "true" : "false";
}

void PageJson::value(const Texts& texts) {
    open('[');
    for (const std::string& text : texts) value(text);
    close(']');
}

PageJson& PageJson::key(std::string_view name) {
    value(name);
    text_ += ':';
    return *this;
}

void PageJson::open(char bracket) {
    separate();
    text_ += bracket;
}

void PageJson::insert(const PageJson& part) {
    separate();
    text_ += part.text_;
}

}  // namespace rewired
