add_layer(api_number USES api_core)
