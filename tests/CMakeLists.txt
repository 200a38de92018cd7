rewired_find_cmake(GTest libgtest-dev gtest)
find_package(GTest REQUIRED)

function(rewired_test_program name)
  add_executable(${name} ${ARGN})
  set_target_properties(${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
  target_include_directories(${name} PRIVATE .)
  target_compile_definitions(${name} PRIVATE REWIRED_FUZZ_SEEDS="${CMAKE_CURRENT_SOURCE_DIR}/fuzz/seeds")
  # Tests spend their time in the library, and compile faster with less optimisation.
  target_compile_options(${name} PRIVATE -O1)
  target_link_libraries(${name} PRIVATE rewired GTest::gtest)
  if(REWIRED_BY_FOLDER)
    rewired_compile_by_folder(${name})
  endif()
endfunction()

file(GLOB fuzz_targets CONFIGURE_DEPENDS fuzz/support.cpp fuzz/*_target*.cpp)
file(GLOB_RECURSE test_sources CONFIGURE_DEPENDS *_test.cpp)
rewired_test_program(rewired_tests ${test_sources} ${fuzz_targets} support/main.cpp support/reference.cpp)

# The code that meets the user's bytes, under the address and undefined-behaviour sanitizers. The rest of the library
# is linked as it is, which keeps the build short. None of these sources may use Eigen, which allocates differently then.
file(GLOB_RECURSE reader_sources CONFIGURE_DEPENDS ../src/base/*.cpp ../src/io/*.cpp ../src/output/folder/*.cpp
     ../src/output/exports/*.cpp base/*.cpp io/*.cpp)
rewired_test_program(rewired_reader_tests ${reader_sources} ${fuzz_targets} fuzz/seeds_test.cpp support/main.cpp)
set_target_properties(rewired_reader_tests PROPERTIES EXCLUDE_FROM_ALL ON EXPORT_COMPILE_COMMANDS OFF)
separate_arguments(address_flags UNIX_COMMAND ${CMAKE_CXX_FLAGS_ADDRESS})
target_compile_options(rewired_reader_tests PRIVATE ${address_flags} -O0)
target_link_options(rewired_reader_tests PRIVATE ${address_flags})

# The program as it would be with the example method's file and its one line in the catalog.
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ../src/methods/catalog.cpp)
file(READ ../src/methods/catalog.cpp catalog)
string(REPLACE "METHOD(fisher_method)" "METHOD(fisher_method) METHOD(soft_threshold_method)" catalog "${catalog}")
file(GENERATE OUTPUT catalog_with_example.cpp CONTENT "${catalog}")
add_executable(rewired_with_example EXCLUDE_FROM_ALL ../cli/main.cpp ../examples/method/soft_threshold.cpp
                                    ${CMAKE_CURRENT_BINARY_DIR}/catalog_with_example.cpp)
set_target_properties(rewired_with_example PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
target_link_libraries(rewired_with_example PRIVATE rewired_commands)

if(CMAKE_BUILD_TYPE STREQUAL Fuzz)
  rewired_test_program(rewired_fuzzer ${fuzz_targets} fuzz/libfuzzer_main.cpp)
  target_link_options(rewired_fuzzer PRIVATE -fsanitize=fuzzer)
endif()
