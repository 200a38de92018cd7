#include "io/hdf5/hdf5_node.hpp"

#include <hdf5.h>

#include <cmath>
#include <cstring>
#include <functional>
#include <map>
#include <mutex>

#include "base/fail.hpp"
#include "base/progress.hpp"
#include "io/hdf5/hdf5_handle.hpp"
#include "io/limits.hpp"
#include "io/text/cells.hpp"

namespace rewired {
namespace {

/// Takes the library for this thread, and keeps it from printing its own errors meanwhile.
class QuietLibrary {
public:
    QuietLibrary() : guard_(lock()) {
        H5Eget_auto2(H5E_DEFAULT, &printer_, &printer_data_);
        H5Eset_auto2(H5E_DEFAULT, nullptr, nullptr);
    }
    ~QuietLibrary() {
        H5Eclear2(H5E_DEFAULT);  // Errors left on a thread make the library complain at exit.
        H5Eset_auto2(H5E_DEFAULT, printer_, printer_data_);
    }

private:
    static std::mutex& lock() {
        static std::mutex library;
        return library;
    }

    std::lock_guard<std::mutex> guard_;
    H5E_auto2_t printer_ = nullptr;
    void* printer_data_ = nullptr;
};

hid_t open_hdf5(const Source& source) {
    const Hdf5Handle access(H5Pcreate(H5P_FILE_ACCESS));
    if (source.content.is_mapped) {
        source.content.release(source.content.view);
        H5Pset_file_locking(access, false, true);  // Locks fail on many clusters' file systems.
        return H5Fopen(source.path.c_str(), H5F_ACC_RDONLY, access);
    }
    H5Pset_fapl_core(access, 1 << 20, false);
    H5Pset_file_image(access, const_cast<char*>(source.content.view.data()), source.content.view.size());
    return H5Fopen("an image in memory", H5F_ACC_RDONLY, access);
}

/// Reads `count` strings of fixed or variable length. `read` takes a type and a buffer.
std::optional<std::vector<std::string>> read_strings(hid_t type, std::size_t count,
                                                     const std::function<herr_t(hid_t, void*)>& read) {
    std::vector<std::string> strings;
    if (count == 0) return strings;
    if (H5Tis_variable_str(type) > 0) {
        const Hdf5Handle pointer(H5Tcopy(H5T_C_S1));
        H5Tset_size(pointer, H5T_VARIABLE);
        H5Tset_cset(pointer, H5Tget_cset(type));
        std::vector<char*> pointers(count);
        if (read(pointer, static_cast<void*>(pointers.data())) < 0) return std::nullopt;
        for (char* text : pointers) {
            strings.push_back(as_name(text == nullptr ? "" : text));
            H5free_memory(text);
        }
        return strings;
    }
    const std::size_t width = H5Tget_size(type);
    std::string buffer(count * width, '\0');
    if (read(type, buffer.data()) < 0) return std::nullopt;
    for (std::size_t k = 0; k < count; ++k)
        strings.push_back(as_name({&buffer[k * width], strnlen(&buffer[k * width], width)}));
    return strings;
}

/// Empty for other types. h5py stores truth values as an enumeration; R's hdf5r adds NA, and stores factors so too.
std::map<std::int64_t, std::string> enumeration_labels(hid_t type) {
    std::map<std::int64_t, std::string> labels;
    if (H5Tget_class(type) != H5T_ENUM || H5Tget_size(type) > sizeof(std::int64_t)) return labels;
    const Hdf5Handle whole_number(H5Tget_super(type));
    for (int member = 0; member < H5Tget_nmembers(type); ++member) {
        std::int64_t value = 0;
        H5Tget_member_value(type, member, &value);
        H5Tconvert(whole_number, H5T_NATIVE_INT64, 1, &value, nullptr, H5P_DEFAULT);
        const std::unique_ptr<char, decltype(&H5free_memory)> name(H5Tget_member_name(type, member), H5free_memory);
        const std::string label = as_name(name ? name.get() : "");
        labels[value] = label == "TRUE" ? "True" : label == "FALSE" ? "False" : label;
    }
    return labels;
}

bool has_every_filter(hid_t dataset) {
    const Hdf5Handle creation(H5Dget_create_plist(dataset));
    return H5Pall_filters_avail(creation) != 0;
}

}  // namespace

struct Hdf5Node::File {
    explicit File(const Source& source)
        : origin(source.origin), size(source.content.view.size()), id(open_hdf5(source)) {}

    QuietLibrary library;
    std::string origin;
    std::size_t size;
    Hdf5Handle id;
};

Hdf5Node::Hdf5Node(const Source& source) : Hdf5Node(std::make_shared<File>(source), "") {}

Hdf5Node::Hdf5Node(std::shared_ptr<File> file, std::string path) : file_(std::move(file)), path_(std::move(path)) {
    check_cancelled();
    const hid_t object = H5Oopen(file_->id, path_.empty() ? "/" : path_.c_str(), H5P_DEFAULT);
    if (object < 0) refuse_damage("cannot be opened");
    object_.reset(new std::int64_t(object), [](const std::int64_t* id) {
        H5Oclose(*id);
        delete id;
    });
}

bool Hdf5Node::has(const std::string& path) const {
    return !path.empty() && H5Lexists(*object_, path.c_str(), H5P_DEFAULT) > 0;
}

Hdf5Node Hdf5Node::at(const std::string& path) const {
    return {file_, path_ + "/" + path};
}

bool Hdf5Node::is_group() const {
    return H5Iget_type(*object_) == H5I_GROUP;
}

std::vector<std::string> Hdf5Node::children() const {
    std::vector<std::string> names;
    const auto add = [](hid_t, const char* name, const H5L_info_t*, void* list) -> herr_t {
        static_cast<std::vector<std::string>*>(list)->emplace_back(name);
        return 0;
    };
    if (H5Literate(*object_, H5_INDEX_NAME, H5_ITER_INC, nullptr, add, &names) < 0) refuse_damage("cannot be listed");
    return names;
}

std::vector<std::string> Hdf5Node::attribute(const std::string& name) const {
    if (H5Aexists(*object_, name.c_str()) <= 0) return {};
    const Hdf5Handle attribute(H5Aopen(*object_, name.c_str(), H5P_DEFAULT));
    const Hdf5Handle type(H5Aget_type(attribute)), space(H5Aget_space(attribute));
    const hssize_t count = H5Sget_simple_extent_npoints(space);
    if (H5Tget_class(type) != H5T_STRING || count < 0 || 1.0 * count * H5Tget_size(type) > file_->size) return {};
    const auto read = [&](hid_t as, void* buffer) { return H5Aread(attribute, as, buffer); };
    return read_strings(type, count, read).value_or(std::vector<std::string>{});
}

std::vector<std::size_t> Hdf5Node::shape() const {
    const Hdf5Handle space(H5Dget_space(*object_));
    hsize_t sizes[H5S_MAX_RANK];
    const int rank = H5Sget_simple_extent_dims(space, sizes, nullptr);
    if (rank < 0) refuse_damage("is not an array");
    return {sizes, sizes + rank};
}

std::size_t Hdf5Node::checked_size(std::size_t bytes_each) const {
    double count = 1;
    for (const std::size_t size : shape()) count *= size;
    check_expansion(file_->origin, file_->size, count);
    check_memory(file_->origin, count * bytes_each);
    if (!has_every_filter(*object_)) {
        refuse("{}: {} is compressed by a plug-in such as LZF or Blosc. Save the file again with compression=\"gzip\".",
               file_->origin, valid_utf8(path_));
    }
    return static_cast<std::size_t>(count);
}

template <typename Number>
std::vector<Number> Hdf5Node::numbers() const {
    const hid_t type = std::is_same_v<Number, double> ? H5T_NATIVE_DOUBLE
                       : sizeof(Number) == 4          ? H5T_NATIVE_INT32
                                                      : H5T_NATIVE_INT64;
    std::vector<Number> values(checked_size(sizeof(Number)));
    if (!values.empty() && H5Dread(*object_, type, H5S_ALL, H5S_ALL, H5P_DEFAULT, values.data()) < 0)
        refuse_damage("cannot be read as numbers");
    return values;
}

template std::vector<double> Hdf5Node::numbers() const;
template std::vector<std::int32_t> Hdf5Node::numbers() const;
template std::vector<std::int64_t> Hdf5Node::numbers() const;

std::vector<std::string> Hdf5Node::texts() const {
    const Hdf5Handle type(H5Dget_type(*object_));
    const H5T_class_t kind = H5Tget_class(type);
    if (kind != H5T_STRING && kind != H5T_FLOAT && kind != H5T_INTEGER && kind != H5T_ENUM) return {};
    const std::size_t count = checked_size(sizeof(std::string) + H5Tget_size(type));
    check_shape(file_->origin, count, 0);
    std::vector<std::string> texts;
    if (kind == H5T_STRING) {
        auto strings = read_strings(type, count, [&](hid_t as, void* buffer) {
            return H5Dread(*object_, as, H5S_ALL, H5S_ALL, H5P_DEFAULT, buffer);
        });
        if (!strings) refuse_damage("cannot be read as text");
        texts = std::move(*strings);
    } else if (kind == H5T_FLOAT) {
        const bool is_single = H5Tget_size(type) <= sizeof(float);
        for (const double value : numbers<double>()) {
            texts.push_back(std::isnan(value) ? ""
                            : is_single       ? fmt::format("{}", static_cast<float>(value))
                                              : fmt::format("{}", value));
        }
    } else {
        const std::map<std::int64_t, std::string> labels = enumeration_labels(type);
        for (const std::int64_t value : numbers<std::int64_t>())
            texts.push_back(kind == H5T_INTEGER      ? std::to_string(value)
                            : labels.contains(value) ? labels.at(value)
                                                     : "");
    }
    return texts;
}

void Hdf5Node::refuse_damage(std::string_view fault) const {
    refuse("{} is cut short or damaged: {} {}. Download or save it again.", file_->origin,
           path_.empty() ? "its HDF5 content" : valid_utf8(path_), fault);
}

}  // namespace rewired
