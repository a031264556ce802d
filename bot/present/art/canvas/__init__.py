"""The means of drawing. Sprites are drawn once and held as indexes into one palette; a scene only pastes them."""
