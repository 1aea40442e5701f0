add_layer(api_garden USES api_core)
