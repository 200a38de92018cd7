#include "io/hdf5/hdf5_library.hpp"

#include <fmt/format.h>
#include <hdf5.h>

#include <algorithm>
#include <cmath>
#include <cstring>
#include <map>

#include "io/hdf5/hdf5_handle.hpp"
#include "io/text/cells.hpp"

namespace rewired {
namespace {

using Answer = std::optional<ChildProcess::Words>;
using ReadAll = std::function<herr_t(hid_t type, void* buffer)>;

hid_t open_hdf5(const Source& source) {
    const Hdf5Handle access(H5Pcreate(H5P_FILE_ACCESS));
    if (source.content.is_mapped) {
        H5Pset_file_locking(access, false, true);  // Locks fail on many clusters' file systems.
        return H5Fopen(source.path.c_str(), H5F_ACC_RDONLY, access);
    }
    H5Pset_fapl_core(access, 1 << 20, false);
    H5Pset_file_image(access, const_cast<char*>(source.content.view.data()), source.content.view.size());
    return H5Fopen("an image in memory", H5F_ACC_RDONLY, access);
}

/// Of fixed or variable length.
Answer read_strings(hid_t type, std::size_t count, const ReadAll& read) {
    std::vector<std::string> strings;
    if (count == 0) return strings;
    if (H5Tis_variable_str(type) > 0) {
        const Hdf5Handle pointer(H5Tcopy(H5T_C_S1));
        H5Tset_size(pointer, H5T_VARIABLE);
        H5Tset_cset(pointer, H5Tget_cset(type));
        std::vector<char*> pointers(count);
        if (read(pointer, static_cast<void*>(pointers.data())) < 0) return std::nullopt;
        for (char* text : pointers) {
            strings.emplace_back(text == nullptr ? "" : text);
            H5free_memory(text);
        }
        return strings;
    }
    const std::size_t width = H5Tget_size(type);
    std::string buffer(count * width, '\0');
    if (read(type, buffer.data()) < 0) return std::nullopt;
    for (std::size_t k = 0; k < count; ++k)
        strings.emplace_back(&buffer[k * width], strnlen(&buffer[k * width], width));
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

/// Text, numbers or truth values, with NaN as an empty word. None for other types.
Answer read_texts(hid_t type, hid_t space, const ReadAll& read) {
    const hssize_t count = H5Sget_simple_extent_npoints(space);
    const H5T_class_t kind = H5Tget_class(type);
    if (count < 0) return std::nullopt;
    if (kind == H5T_STRING) return read_strings(type, count, read);
    std::vector<std::string> texts;
    if (kind == H5T_FLOAT && count > 0) {
        std::vector<double> values(count);
        if (read(H5T_NATIVE_DOUBLE, values.data()) < 0) return std::nullopt;
        const bool is_single = H5Tget_size(type) <= sizeof(float);
        for (const double value : values) {
            texts.push_back(std::isnan(value) ? ""
                            : is_single       ? fmt::to_string(static_cast<float>(value))
                                              : fmt::to_string(value));
        }
    } else if ((kind == H5T_INTEGER || kind == H5T_ENUM) && count > 0) {
        std::vector<std::int64_t> values(count);
        if (read(H5T_NATIVE_INT64, values.data()) < 0) return std::nullopt;
        std::map<std::int64_t, std::string> labels = enumeration_labels(type);
        for (const std::int64_t value : values)
            texts.push_back(kind == H5T_INTEGER ? std::to_string(value) : labels[value]);
    }
    return texts;
}

std::vector<hsize_t> shape_of(hid_t array) {
    const Hdf5Handle space(H5Dget_space(array));
    std::vector<hsize_t> sizes(H5S_MAX_RANK);
    sizes.resize(std::max(H5Sget_simple_extent_dims(space, sizes.data(), nullptr), 0));
    return sizes;
}

Answer describe_object(hid_t object) {
    if (H5Iget_type(object) == H5I_GROUP) return ChildProcess::Words{"group"};
    const Hdf5Handle type(H5Dget_type(object)), creation(H5Dget_create_plist(object));
    if (type < 0) return std::nullopt;
    ChildProcess::Words words = {H5Pall_filters_avail(creation) != 0 ? "array" : "filtered",
                                 std::to_string(H5Tget_size(type))};
    for (const hsize_t size : shape_of(object)) words.push_back(std::to_string(size));
    return words;
}

Answer list_children(hid_t group) {
    std::vector<std::string> names;
    const auto add = [](hid_t, const char* name, const H5L_info_t*, void* list) -> herr_t {
        static_cast<std::vector<std::string>*>(list)->emplace_back(name);
        return 0;
    };
    return H5Literate(group, H5_INDEX_NAME, H5_ITER_INC, nullptr, add, &names) < 0 ? Answer{} : names;
}

Answer read_attribute(hid_t object, const std::string& name, std::size_t file_size) {
    if (H5Aexists(object, name.c_str()) <= 0) return ChildProcess::Words{};
    const Hdf5Handle attribute(H5Aopen(object, name.c_str(), H5P_DEFAULT));
    const Hdf5Handle type(H5Aget_type(attribute)), space(H5Aget_space(attribute));
    if (1.0 * H5Sget_simple_extent_npoints(space) * H5Tget_size(type) > file_size) return std::nullopt;
    return read_texts(type, space, [&](hid_t as, void* buffer) { return H5Aread(attribute, as, buffer); });
}

/// With a cache for a whole band of chunks, so that reading in blocks inflates each of them once.
hid_t open_for_blocks(hid_t file, const std::string& path) {
    constexpr double largest_cache = 1 << 30;
    const Hdf5Handle access(H5Pcreate(H5P_DATASET_ACCESS));
    {
        const Hdf5Handle array(H5Dopen2(file, path.c_str(), H5P_DEFAULT));
        const Hdf5Handle creation(H5Dget_create_plist(array)), type(H5Dget_type(array));
        hsize_t chunk[H5S_MAX_RANK];
        if (const std::vector<hsize_t> shape = shape_of(array); H5Pget_chunk(creation, H5S_MAX_RANK, chunk) > 0) {
            const double band = 1.0 * chunk[0] * (shape.size() > 1 ? shape[1] + chunk[1] : 1) * H5Tget_size(type);
            H5Pset_chunk_cache(access, 100'003, static_cast<std::size_t>(std::min(2 * band, largest_cache)), 1.0);
        }
    }
    return H5Dopen2(file, path.c_str(), access);
}

Answer read_block(hid_t array, const ChildProcess::Words& question, char* shared) {
    std::vector<hsize_t> box;
    for (std::size_t k = 2; k < question.size(); ++k) box.push_back(std::stoull(question[k]));
    const int rank = static_cast<int>(box.size() / 2);
    const Hdf5Handle stored(H5Dget_space(array)), wanted(H5Screate_simple(rank, &box[rank], nullptr));
    const bool is_narrow = question[0] == "int32";
    const hid_t type = is_narrow ? H5T_NATIVE_INT32 : question[0] == "int64" ? H5T_NATIVE_INT64 : H5T_NATIVE_DOUBLE;
    const bool is_read =
        H5Sget_simple_extent_ndims(stored) == rank &&
        H5Sselect_hyperslab(stored, H5S_SELECT_SET, box.data(), nullptr, &box[rank], nullptr) >= 0 &&
        H5Dread(array, type, wanted, stored, H5P_DEFAULT, shared + (is_narrow ? hdf5_block * sizeof(double) : 0)) >= 0;
    return is_read ? ChildProcess::Words{} : Answer{};
}

}  // namespace

ChildProcess::Answerer hdf5_answerer(const Source& source) {
    // Nothing is closed, since the process ends with the reading.
    return [&source, file = hid_t{-1}, arrays = std::map<std::string, hid_t>{}](const ChildProcess::Words& question,
                                                                                char* shared) mutable -> Answer {
        if (file < 0) file = open_hdf5(source);
        const std::string &word = question[0], &path = question[1];
        if (word == "has") return H5Lexists(file, path.c_str(), H5P_DEFAULT) > 0 ? ChildProcess::Words{} : Answer{};
        if (question.size() > 3) {
            if (!arrays.contains(path)) arrays[path] = open_for_blocks(file, path);
            return read_block(arrays[path], question, shared);
        }
        const Hdf5Handle object(H5Oopen(file, path.empty() ? "/" : path.c_str(), H5P_DEFAULT));
        if (object < 0) return std::nullopt;
        if (word == "describe") return describe_object(object);
        if (word == "children") return list_children(object);
        if (word == "attribute") return read_attribute(object, question[2], source.content.view.size());
        const Hdf5Handle type(H5Dget_type(object)), space(H5Dget_space(object));
        return read_texts(type, space, [&](hid_t as, void* buffer) {
            return H5Dread(object, as, H5S_ALL, H5S_ALL, H5P_DEFAULT, buffer);
        });
    };
}

}  // namespace rewired
