add_layer(api_core USES engine contest player)
