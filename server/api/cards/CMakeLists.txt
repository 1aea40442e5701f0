add_layer(api_cards USES api_core)
