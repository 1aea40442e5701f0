add_layer(engine_base USES engine_headers common Threads::Threads m HIDES PkgConfig::sodium)
