#include "io/hdf5/hdf5_node.hpp"

#include <algorithm>

#include "base/fail.hpp"
#include "io/hdf5/hdf5_library.hpp"
#include "io/limits.hpp"
#include "io/text/cells.hpp"

namespace rewired {

struct Hdf5Node::File {
    /// No sound answer takes longer than inflating the whole file, which is far quicker than 5 MB a second.
    explicit File(const Source& source)
        : origin(source.origin),
          size(source.content.view.size()),
          library(hdf5_answerer(source), hdf5_shared_bytes, 2 + size / 5e6) {
        source.content.release(source.content.view);
    }

    std::string origin;
    std::size_t size;
    ChildProcess library;
};

Hdf5Node::Hdf5Node(const Source& source) : Hdf5Node(std::make_shared<File>(source), "") {}

Hdf5Node::Hdf5Node(std::shared_ptr<File> file, std::string path)
    : file_(std::move(file)), path_(std::move(path)), description_(ask({"describe", path_}, "cannot be opened")) {}

std::vector<std::string> Hdf5Node::ask(const std::vector<std::string>& question, std::string_view fault) const {
    std::optional<std::vector<std::string>> answer = file_->library.ask(question);
    if (!answer) refuse_damage(fault);
    return std::move(*answer);
}

bool Hdf5Node::has(const std::string& path) const {
    const bool is_found = !path.empty() && file_->library.ask({"has", path_ + "/" + path});
    if (file_->library.is_lost()) refuse_damage("cannot be listed");
    return is_found;
}

Hdf5Node Hdf5Node::at(const std::string& path) const {
    return {file_, path_ + "/" + path};
}

std::vector<std::string> Hdf5Node::children() const {
    return ask({"children", path_}, "cannot be listed");
}

std::vector<std::string> Hdf5Node::attribute(const std::string& name) const {
    return ask({"attribute", path_, name}, "has an attribute that cannot be read");
}

std::vector<std::size_t> Hdf5Node::shape() const {
    if (is_group()) refuse_damage("is not an array");
    std::vector<std::size_t> sizes;
    for (std::size_t k = 2; k < description_.size(); ++k) sizes.push_back(std::stoull(description_[k]));
    return sizes;
}

std::size_t Hdf5Node::size() const {
    double count = 1;
    for (const std::size_t size : shape()) count *= size;
    check_expansion(file_->origin, file_->size, count);
    if (description_[0] == "filtered") {
        refuse("{}: {} is compressed by a plug-in such as LZF or Blosc. Save the file again with compression=\"gzip\".",
               file_->origin, valid_utf8(path_));
    }
    return static_cast<std::size_t>(count);
}

std::vector<std::string> Hdf5Node::texts() const {
    check_shape(file_->origin, size(), 0);
    check_expansion(file_->origin, file_->size, size() * std::stod(description_[1]));
    check_memory(file_->origin, size() * (sizeof(std::string) + std::stod(description_[1])));
    std::vector<std::string> texts = ask({"texts", path_}, "cannot be read as text");
    std::ranges::transform(texts, texts.begin(), as_name);
    return texts;
}

template <typename Number>
std::span<const Number> Hdf5Node::block(const std::vector<std::size_t>& starts,
                                        const std::vector<std::size_t>& sizes) const {
    constexpr bool is_narrow = sizeof(Number) == sizeof(std::int32_t);
    std::vector<std::string> question = {is_narrow ? "int32" : std::is_integral_v<Number> ? "int64" : "double", path_};
    std::size_t count = 1;
    for (const std::size_t start : starts) question.push_back(std::to_string(start));
    for (const std::size_t size : sizes) {
        question.push_back(std::to_string(size));
        count *= size;
    }
    if (count > 0) std::ignore = ask(question, "cannot be read as numbers");
    return {reinterpret_cast<const Number*>(file_->library.shared() + (is_narrow ? hdf5_block * sizeof(double) : 0)),
            count};
}

template <typename Number>
std::vector<Number> Hdf5Node::numbers() const {
    check_memory(file_->origin, 1.0 * size() * sizeof(Number));
    std::vector<Number> values(size());
    for (std::size_t begin = 0; begin < values.size(); begin += hdf5_block)
        std::ranges::copy(block<Number>({begin}, {std::min(hdf5_block, values.size() - begin)}), &values[begin]);
    return values;
}

template std::span<const double> Hdf5Node::block(const std::vector<std::size_t>&,
                                                 const std::vector<std::size_t>&) const;
template std::span<const std::int32_t> Hdf5Node::block(const std::vector<std::size_t>&,
                                                       const std::vector<std::size_t>&) const;
template std::vector<double> Hdf5Node::numbers() const;
template std::vector<std::int32_t> Hdf5Node::numbers() const;
template std::vector<std::int64_t> Hdf5Node::numbers() const;

void Hdf5Node::refuse_damage(std::string_view fault) const {
    refuse("{} is cut short or damaged: {} {}. Download or save it again.", file_->origin,
           path_.empty() ? "its HDF5 content" : valid_utf8(path_), fault);
}

}  // namespace rewired
