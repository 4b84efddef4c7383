// Shared by both stages that draw lights.

// From the light to this point, in its radii.
LINEAR VARYING vec2 v_at;
// Its colour and its intensity.
flat VARYING vec4 v_color;
// Its direction, and the cosines between which its cone fades out.
flat VARYING vec4 v_cone;
// The radius of its source in its own radii, and the first texel of its shadow map, or -1.
flat VARYING vec2 v_shadow;
