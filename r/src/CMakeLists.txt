# Builds rewired.so, with the core that the source package carries or with an installed one.
cmake_minimum_required(VERSION 3.22)
set(CMAKE_OSX_DEPLOYMENT_TARGET 13.3 CACHE STRING "As for the core")
project(rewired_r LANGUAGES C CXX)

set(CMAKE_BUILD_TYPE Release)
set(CMAKE_CXX_FLAGS_RELEASE "-O2 -DNDEBUG")
set(core ${PROJECT_SOURCE_DIR}/../tools/core)
if(NOT EXISTS ${core})
  message(FATAL_ERROR "This folder lacks the core. Run `make r-package` in the repository, and install what it writes.")
endif()
include(${core}/cmake/Binding.cmake)
if(REWIRED_PREFIX)
  find_package(rewired CONFIG REQUIRED PATHS ${REWIRED_PREFIX} NO_DEFAULT_PATH)
else()
  # At the depth of a wheel's build, so that a compiler cache serves both.
  add_subdirectory(${core} ${core}/.build/r EXCLUDE_FROM_ALL)
  rewired_compile_by_folder(rewired)
endif()

add_library(rewired_r MODULE conversions.cpp module.cpp)
target_include_directories(rewired_r SYSTEM PRIVATE ${R_INCLUDE} ${CPP11_INCLUDE})
set_target_properties(rewired_r PROPERTIES PREFIX "" OUTPUT_NAME rewired SUFFIX .so
                                           LIBRARY_OUTPUT_DIRECTORY ${PROJECT_SOURCE_DIR})
target_link_options(rewired_r PRIVATE $<$<PLATFORM_ID:Darwin>:LINKER:-undefined,dynamic_lookup>)
rewired_compile_by_folder(rewired_r)
rewired_link_module(rewired_r)
