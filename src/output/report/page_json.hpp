#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "rewired/table.hpp"

namespace rewired {

/// JSON that is safe inside a script element, written without building a tree.
class PageJson {
public:
    void value(std::string_view text);
    void value(const std::string& text) { value(std::string_view(text)); }
    /// Six significant digits, or null.
    void value(double number);
    void value(std::int64_t integer);
    void value(bool flag);
    void value(const Texts& texts);

    /// Starts a member of the open object.
    PageJson& key(std::string_view name);
    void open(char bracket);
    void close(char bracket) { text_ += bracket; }
    void insert(const PageJson& part);

    [[nodiscard]] const std::string& text() const { return text_; }

private:
    void separate();

    std::string text_;
};

}  // namespace rewired
