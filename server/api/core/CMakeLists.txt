add_layer(api_core USES engine http contest player)
