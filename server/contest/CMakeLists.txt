add_layer(contest USES session player)
