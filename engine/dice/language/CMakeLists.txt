find_library(GMP_LIBRARY gmp REQUIRED)
add_layer(engine_dice_language USES engine_dice_shared HIDES ${GMP_LIBRARY})
