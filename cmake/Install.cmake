# What `cmake --install` installs. No installed file names the prefix, so the tree can be moved.
include(GNUInstallDirs)
include(CMakePackageConfigHelpers)

# The program.
set(manual ${PROJECT_BINARY_DIR}/parlor.1)
add_custom_command(OUTPUT ${manual}.gz
                   COMMAND scripts/manual.sh $<TARGET_FILE:parlor> > ${manual}
                   COMMAND gzip --best --no-name --force ${manual}
                   DEPENDS parlor scripts/manual.sh WORKING_DIRECTORY ${PROJECT_SOURCE_DIR} VERBATIM)
add_custom_target(installed ALL DEPENDS parlor libparlor ${manual}.gz)

install(TARGETS parlor)
install(FILES ${manual}.gz DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
install(FILES deploy/parlor.service DESTINATION lib/systemd/system)
install(FILES README.md CHANGELOG.md TYPE DOC)
install(DIRECTORY docs TYPE DOC PATTERN __pycache__ EXCLUDE)
install(FILES deploy/nginx.conf deploy/parlor.service DESTINATION ${CMAKE_INSTALL_DOCDIR}/deploy)

# The library.
install(TARGETS libparlor EXPORT parlor INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(DIRECTORY engine/include/parlor TYPE INCLUDE)

set(for_cmake ${CMAKE_INSTALL_LIBDIR}/cmake/parlor)
write_basic_package_version_file(parlor-config-version.cmake COMPATIBILITY SameMajorVersion)
install(EXPORT parlor NAMESPACE parlor:: FILE parlor-config.cmake DESTINATION ${for_cmake})
install(FILES ${PROJECT_BINARY_DIR}/parlor-config-version.cmake DESTINATION ${for_cmake})

cmake_path(RELATIVE_PATH CMAKE_INSTALL_FULL_INCLUDEDIR BASE_DIRECTORY ${CMAKE_INSTALL_FULL_LIBDIR}
           OUTPUT_VARIABLE library_to_headers)
configure_file(cmake/parlor.pc.in parlor.pc @ONLY)
install(FILES ${PROJECT_BINARY_DIR}/parlor.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)
