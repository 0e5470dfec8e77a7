"""The Pico and its display board. Only this package imports `machine`."""
