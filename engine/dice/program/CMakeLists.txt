# syntax/ turns a text into code, and machine/ runs the code, with the arithmetic of dice in odds/.
add_layer(engine_dice_program USES engine_dice_shared)
