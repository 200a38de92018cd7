// A changed byte of an HDF5 file would mostly test the HDF5 library. So the input describes a file, a line for each
// object, and the library writes it. The file is then valid HDF5, but need not be valid AnnData, 10x or Loom.
//
//     PATH TYPE SHAPE VALUE...         as in "X/data f 2x3 1 nan"; the values repeat to fill the shape
//     PATH@ATTRIBUTE TYPE SHAPE VALUE...
//     PATH l - TARGET                  a link
#include <hdf5.h>

#include <algorithm>
#include <cstdlib>

#include "fuzz/support.hpp"
#include "fuzz/targets.hpp"
#include "io/formats/formats.hpp"
#include "io/hdf5/hdf5_handle.hpp"
#include "io/text/cells.hpp"

namespace rewired::fuzz {
namespace {

constexpr std::size_t fixed_width = 8;
/// A larger array is made far too large for any reader, and is left unwritten.
constexpr double most_written = 500;

hid_t described_type(std::string_view letter) {
    if (letter == "s" || letter == "S") {
        const hid_t text = H5Tcopy(H5T_C_S1);
        H5Tset_size(text, letter == "s" ? H5T_VARIABLE : fixed_width);
        return text;
    }
    if (letter == "c") {
        const hid_t compound = H5Tcreate(H5T_COMPOUND, sizeof(double));
        H5Tinsert(compound, "field", 0, H5T_NATIVE_DOUBLE);
        return compound;
    }
    if (letter == "b") {
        const hid_t truth = H5Tenum_create(H5T_NATIVE_INT8);
        for (const std::int8_t value : {0, 1}) H5Tenum_insert(truth, value != 0 ? "TRUE" : "FALSE", &value);
        return truth;
    }
    const std::map<std::string_view, hid_t> numbers = {
        {"i", H5T_STD_I32BE}, {"u", H5T_NATIVE_UINT64}, {"f", H5T_NATIVE_FLOAT}};
    return H5Tcopy(numbers.contains(letter) ? numbers.at(letter) : H5T_NATIVE_DOUBLE);
}

/// The words as values of the type. Strings of variable length point into `words`.
std::string described_values(hid_t type, const std::vector<std::string>& words) {
    std::string bytes;
    for (const std::string& word : words) {
        if (H5Tis_variable_str(type) > 0) {
            const char* pointer = word.c_str();
            bytes.append(reinterpret_cast<const char*>(&pointer), sizeof(pointer));
        } else if (H5Tget_class(type) == H5T_STRING) {
            bytes += (word + std::string(fixed_width, '\0')).substr(0, fixed_width);
        } else {
            double number = std::strtod(word.c_str(), nullptr);
            const bool is_truth = H5Tget_class(type) == H5T_ENUM;
            H5Tconvert(H5T_NATIVE_DOUBLE, is_truth ? H5T_NATIVE_INT8 : type, 1, &number, nullptr, H5P_DEFAULT);
            bytes.append(reinterpret_cast<const char*>(&number), H5Tget_size(type));
        }
    }
    return bytes;
}

/// The library refuses much of what a line can ask for, and the line is then without effect.
void add_described_object(hid_t file, std::string_view line) {
    std::string_view place = take_until(' ', line);
    const std::string path(take_until('@', place)), attribute(place);
    const std::string_view letter = take_until(' ', line);
    std::string_view sizes = take_until(' ', line);
    const Hdf5Handle parents(H5Pcreate(H5P_LINK_CREATE));
    H5Pset_create_intermediate_group(parents, 1);
    if (letter == "l") {
        H5Lcreate_soft(std::string(line).c_str(), file, path.c_str(), parents, H5P_DEFAULT);
        return;
    }
    std::vector<hsize_t> shape;
    double count = 1;
    while (!sizes.empty() && sizes != "-" && shape.size() < 3) {
        shape.push_back(std::strtoul(std::string(take_until('x', sizes)).c_str(), nullptr, 10) % 1000);
        count *= static_cast<double>(shape.back());
    }
    if (count > most_written) shape[0] = hsize_t{1} << 36;
    std::vector<std::string> words(count > most_written ? 0 : static_cast<std::size_t>(count));
    std::string_view rest;
    for (std::string& word : words) word = take_until(' ', rest = rest.empty() ? line : rest);

    const Hdf5Handle type(described_type(letter)), space(H5Screate_simple(std::ssize(shape), shape.data(), nullptr));
    const std::string values = described_values(type, words);
    if (attribute.empty()) {
        const Hdf5Handle array(H5Dcreate2(file, path.c_str(), type, space, parents, H5P_DEFAULT, H5P_DEFAULT));
        if (!words.empty()) H5Dwrite(array, type, H5S_ALL, H5S_ALL, H5P_DEFAULT, values.data());
    } else if (count <= most_written) {
        const Hdf5Handle owner(H5Oopen(file, path.c_str(), H5P_DEFAULT));
        const Hdf5Handle array(H5Acreate2(owner, attribute.c_str(), type, space, H5P_DEFAULT, H5P_DEFAULT));
        H5Awrite(array, type, values.data());
    }
}

std::string described_file(std::string_view description) {
    H5Eset_auto2(H5E_DEFAULT, nullptr, nullptr);
    const Hdf5Handle access(H5Pcreate(H5P_FILE_ACCESS));
    H5Pset_fapl_core(access, 1 << 16, false);
    const Hdf5Handle file(H5Fcreate("a described file", H5F_ACC_TRUNC, H5P_DEFAULT, access));
    while (!description.empty()) add_described_object(file, take_until('\n', description));
    H5Fflush(file, H5F_SCOPE_GLOBAL);
    std::string image(H5Fget_file_image(file, nullptr, 0), '\0');
    require(H5Fget_file_image(file, image.data(), image.size()) > 0);
    return image;
}

}  // namespace

/// The description, and after a form feed the layer to read.
void read_described_hdf5(std::string_view input) {
    const std::string image = described_file(take_until('\f', input));
    const Options options{.layer = valid_utf8(input)};
    StudyParts parts;
    parts.matrices = {parse_matrix({.origin = "file", .content = {image}}, options, nullptr, parts.log)};
    checked_study(std::move(parts));
}

}  // namespace rewired::fuzz
