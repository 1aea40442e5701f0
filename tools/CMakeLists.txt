include_directories(.)
add_subdirectory(book)
add_subdirectory(undercut)
