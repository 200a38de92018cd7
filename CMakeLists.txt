cmake_minimum_required(VERSION 3.22)
# The first macOS whose library can print a double with std::to_chars.
set(CMAKE_OSX_DEPLOYMENT_TARGET 13.3 CACHE STRING "The oldest macOS to run on")
project(rewired VERSION 0.4.0 LANGUAGES C CXX)

option(REWIRED_TESTS "Build the tests" OFF)
option(REWIRED_BY_FOLDER "Compile each folder as one unit: a quicker first build, and slower rebuilds" OFF)

if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release)
endif()
set(CMAKE_CXX_FLAGS_RELEASE "-O2 -DNDEBUG")
# The build types Address, Threads and Fuzz run under sanitizers, and keep the assertions of Eigen and libstdc++.
set(checked_flags "-O1 -g1 -D_GLIBCXX_ASSERTIONS -fno-sanitize-recover=all")
set(CMAKE_CXX_FLAGS_ADDRESS "${checked_flags} -fsanitize=address,undefined,float-cast-overflow")
set(CMAKE_CXX_FLAGS_THREADS "${checked_flags} -fsanitize=thread")
set(CMAKE_CXX_FLAGS_FUZZ "${CMAKE_CXX_FLAGS_ADDRESS} -fsanitize=fuzzer-no-link -Wno-deprecated-declarations")
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
add_compile_options(-Wall -Wextra -Wno-sign-compare -Wno-missing-field-initializers -fno-math-errno
                    $<$<PLATFORM_ID:Linux>:-fno-semantic-interposition>
                    "$<$<CXX_COMPILER_ID:GNU>:-fvect-cost-model=dynamic;-Wno-restrict;-Wno-subobject-linkage>")

include(cmake/Binding.cmake)
include(cmake/Dependencies.cmake)
rewired_find_cmake(Eigen3 libeigen3-dev eigen CONFIG)
rewired_find_header(BOOST_MATH_INCLUDE boost/math/distributions.hpp libboost-dev libboost-headers)
rewired_find_header(CEREAL_INCLUDE cereal/cereal.hpp libcereal-dev cereal)
rewired_find_header(CLI11_INCLUDE CLI/CLI.hpp libcli11-dev cli11)
rewired_find_header(FAST_FLOAT_INCLUDE fast_float/fast_float.h libfast-float-dev fast_float)
rewired_find_header(JSON_INCLUDE nlohmann/json.hpp nlohmann-json3-dev nlohmann_json)
rewired_find_header(LAPACK_INCLUDE lapack.h liblapacke-dev openblas)

# What code needs in order to include the headers under src/.
add_library(rewired_internal INTERFACE)
target_include_directories(rewired_internal INTERFACE ${PROJECT_SOURCE_DIR}/src)
target_include_directories(rewired_internal SYSTEM INTERFACE ${BOOST_MATH_INCLUDE} ${CEREAL_INCLUDE} ${CLI11_INCLUDE}
                                                             ${FAST_FLOAT_INCLUDE} ${JSON_INCLUDE} ${LAPACK_INCLUDE})
target_compile_definitions(rewired_internal INTERFACE EIGEN_USE_BLAS EIGEN_DONT_PARALLELIZE HWY_WANT_AVX3_DL)
if(CMAKE_SYSTEM_PROCESSOR MATCHES "aarch64|arm64")
  # The kernels keep vectors in arrays, which those of SVE cannot be. Every such processor has NEON.
  target_compile_definitions(rewired_internal INTERFACE "HWY_DISABLED_TARGETS=(HWY_SVE|HWY_SVE2|HWY_SVE_256|HWY_SVE2_128)")
endif()
target_link_libraries(rewired_internal INTERFACE Eigen3::Eigen)

file(GLOB_RECURSE core_sources CONFIGURE_DEPENDS src/*.cpp)
add_library(rewired STATIC ${core_sources})
add_library(rewired::rewired ALIAS rewired)
target_compile_features(rewired PUBLIC cxx_std_20)
target_include_directories(rewired PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include> $<INSTALL_INTERFACE:include>)
target_compile_definitions(rewired PRIVATE REWIRED_VERSION="${PROJECT_VERSION}")
target_link_libraries(rewired PUBLIC Threads::Threads TBB::tbb fmt::fmt ZLIB::ZLIB LibArchive::LibArchive pugixml::pugixml
                                     PkgConfig::openblas PkgConfig::libhwy PkgConfig::clp PkgConfig::hdf5
                                     $<BUILD_INTERFACE:rewired_internal>)
# With several builds of OpenBLAS installed, the LAPACK that Clp loads must come from the same one as our BLAS.
target_link_options(rewired INTERFACE $<$<PLATFORM_ID:Linux>:LINKER:--disable-new-dtags>)
include(src/output/report/assets.cmake OPTIONAL)

# The commands are a library so that the Python package can offer them too.
file(GLOB command_sources CONFIGURE_DEPENDS cli/*.cpp)
list(FILTER command_sources EXCLUDE REGEX "/main\\.cpp$")
add_library(rewired_commands STATIC ${command_sources})
target_include_directories(rewired_commands PUBLIC cli)
target_link_libraries(rewired_commands PUBLIC rewired)

add_executable(rewired_program cli/main.cpp)
set_target_properties(rewired_program PROPERTIES OUTPUT_NAME rewired)
target_link_libraries(rewired_program PRIVATE rewired_commands)

if(REWIRED_BY_FOLDER)
  rewired_compile_by_folder(rewired)
  rewired_compile_by_folder(rewired_commands)
endif()
if(REWIRED_TESTS)
  add_subdirectory(tests)
  add_subdirectory(bench EXCLUDE_FROM_ALL)
endif()
include(python/CMakeLists.txt OPTIONAL)
include(cmake/Install.cmake OPTIONAL)
