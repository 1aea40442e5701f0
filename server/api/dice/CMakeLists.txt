add_layer(api_dice USES api_core)
