add_subdirectory(book)
