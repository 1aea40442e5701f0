add_layer(server_base USES common PkgConfig::jansson Threads::Threads m)
