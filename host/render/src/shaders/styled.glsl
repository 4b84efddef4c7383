// Shared by both stages that draw sprites with a style.

// Where this point is in the sprite, from (0, 0) at its top left to (1, 1).
LINEAR VARYING vec2 v_at;
flat VARYING vec4 v_color;
// From there to the source's texture: the two axes, and then the corner and the flash.
flat VARYING vec4 v_axes;
flat VARYING vec3 v_corner;
// The source's size in its pixels, and how many of those there are to a logical one.
flat VARYING vec3 v_size;

uniform sampler2D jj_picture0;
// Where each picture is in its texture: its top left corner, and its size. One that is missing has none.
uniform vec4 u_rects[5];
// Whether the source is the backdrop, whether that is opaque, the margin, and whether it is pixel art.
uniform vec4 u_options;
