"""The pictures. Each is laid out here from `parts`, such as cards and chips, which are drawn with `canvas`."""
