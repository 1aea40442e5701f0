# The Debian package that `cpack` makes of all that is installed.
set(CPACK_GENERATOR DEB)
set(CPACK_STRIP_FILES ON)
set(CPACK_PRE_BUILD_SCRIPTS ${CMAKE_CURRENT_LIST_DIR}/OpenFolders.cmake)
set(CPACK_PACKAGE_CONTACT "The Parlor maintainers")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "game server for Karensansui, card guessing and dice odds")
set(CPACK_PACKAGE_DESCRIPTION [[
One daemon hosts the three games over HTTP and JSON, with a client for browsers,
and keeps them in SQLite or PostgreSQL. This package also holds its systemd unit,
and libparlor, the games as a C library, with its headers.]])

set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION games)
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "nginx, postgresql")
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON) # reads the dependencies off the binaries
set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS ON)
set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS_POLICY >=)
set(CPACK_DEBIAN_PACKAGE_CONTROL_STRICT_PERMISSION ON)
set(CPACK_DEBIAN_PACKAGE_CONTROL_EXTRA postinst prerm postrm triggers)
list(TRANSFORM CPACK_DEBIAN_PACKAGE_CONTROL_EXTRA PREPEND ${PROJECT_SOURCE_DIR}/deploy/debian/)

# CaDiCaL and the QR library are built in, and their licences ask that their notices come along.
install(FILES /usr/share/doc/node-qrcode-generator/copyright TYPE DOC RENAME copyright.qrcode OPTIONAL)
install(FILES /usr/share/doc/libcadical-dev/copyright TYPE DOC RENAME copyright.cadical OPTIONAL)

include(CPack)
