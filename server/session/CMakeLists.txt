add_layer(session USES store HIDES PkgConfig::sodium)
