# Installs the program, and the library as a CMake package. A Python wheel installs only its own files.
if(SKBUILD)
  return()
endif()
include(GNUInstallDirs)
include(CMakePackageConfigHelpers)
set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/rewired)

# The libraries may be in a conda environment, where the loader would not look.
set_target_properties(rewired_program PROPERTIES INSTALL_RPATH_USE_LINK_PATH ON)
install(TARGETS rewired_program)
install(TARGETS rewired EXPORT rewired-targets)
install(DIRECTORY include/rewired TYPE INCLUDE)
install(FILES LICENSE TYPE DOC)

install(EXPORT rewired-targets NAMESPACE rewired:: DESTINATION ${package_folder})
write_basic_package_version_file(rewired-config-version.cmake COMPATIBILITY SameMajorVersion)
install(FILES cmake/rewired-config.cmake cmake/Dependencies.cmake ${PROJECT_BINARY_DIR}/rewired-config-version.cmake
        DESTINATION ${package_folder})
