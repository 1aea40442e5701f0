add_subdirectory(generator)
