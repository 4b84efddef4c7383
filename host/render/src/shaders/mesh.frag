// Colours one pixel of a mesh.

uniform sampler2D u_atlas;
uniform vec2 u_texel;
LINEAR in vec2 v_at;
LINEAR in vec4 v_color;
flat in vec4 v_region;
flat in vec2 v_options;
out vec4 o_color;

void main() {
    // Nudged, so that a pixel whose centre is on a texel's edge takes the same one on every driver.
    vec2 at = v_at + 0.002 / v_region.zw;
    at = (v_options.y > 0.0 ? fract(at) : at) * v_region.zw;
    vec4 texel = textureLod(u_atlas, (v_region.xy + clamp(at, vec2(0.5), v_region.zw - 0.5)) * u_texel, 0.0);
    o_color = v_options.x > 0.0 ? texel * v_color : v_color;
}
