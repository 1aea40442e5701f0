# FLINT 2 ships no pkg-config file. Its headers are system headers, exempt from our warnings.
find_path(FLINT_INCLUDE_DIR flint/fmpz_poly.h REQUIRED)
find_library(FLINT_LIBRARY flint REQUIRED)
find_library(GMP_LIBRARY gmp REQUIRED)
add_library(flint INTERFACE)
target_include_directories(flint SYSTEM INTERFACE ${FLINT_INCLUDE_DIR})
target_link_libraries(flint INTERFACE ${FLINT_LIBRARY} ${GMP_LIBRARY})

add_layer(engine_dice_exact USES engine_dice_language HIDES flint)
