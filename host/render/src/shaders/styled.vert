// Turns a sprite with a style into the four corners of its quad.

// What regions' coordinates span of the source.
uniform vec2 u_source_span;
// The part of the target that the backdrop is a copy of.
uniform vec4 u_area;

void main() {
    fetch_quad();
    vec4 region = find_region(payload);
    vec2 size = region.zw * b;
    mat2 axes = mat2(u_transform) * turned(c) * mat2(size.x, 0.0, 0.0, size.y);
    vec2 first = place(a) - axes * sprite_origin();
    bool is_backdrop = u_options.x > 0.0;
    if ((is_backdrop || u_options.w > 0.0 || (payload >> 24 & 1u) == 1u) && upright(axes)) {
        vec2 near = snapped(first, axes, vec2(0.0));
        axes = mat2(snapped(first, axes, vec2(1.0, 0.0)) - near, snapped(first, axes, vec2(0.0, 1.0)) - near);
        first = near;
    }

    vec2 to_texture = u_rects[0].zw / (is_backdrop ? u_area.zw : u_source_span);
    vec2 density = vec2(textureSize(jj_picture0, 0)) * abs(to_texture);
    mat2 in_source = is_backdrop ? axes : mat2(region.z, 0.0, 0.0, region.w);
    v_axes = vec4(in_source[0] * to_texture, in_source[1] * to_texture);
    v_corner = vec3(u_rects[0].xy + (is_backdrop ? first - u_area.xy : region.xy) * to_texture, unpack_share(payload >> 16));
    v_size = is_backdrop ? vec3(length(axes[0]), length(axes[1]), u_zoom) : vec3(region.zw * density, density.y);
    v_color = tint();

    vec2 corner = quad_corner();
    v_at = corner + (corner * 2.0 - 1.0) * u_options.z / max(region.zw, 1.0);
    emit(first + axes * v_at);
}
