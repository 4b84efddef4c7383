// Turns one record into the four corners of its quad.

uniform float u_glyph_scale;

float unpack_length(uint bits) { return float(bits & 0xffffu) / 16.0 * u_zoom; }

// The normal of a joint between two lines, and how much lies on its plane.
vec3 joint(uint code, float side) {
    float angle = (float(code) - 8192.0) * PI / 16384.0;
    return code == 0u ? vec3(0.0, 0.0, 1.0) : vec3(cos(angle) * side, sin(angle) * side, 0.5);
}

// How much of a pixel at gl_FragCoord is inside an edge. Two triangles that share a hard edge get
// exactly opposite planes, so no pixel is drawn twice or missed.
vec4 edge(vec2 from, vec2 to, float winding, bool soft) {
    vec2 normal = normalize(vec2(from.y - to.y, to.x - from.x)) * winding;
    vec3 plane = vec3(normal, -dot(normal, (from + to) * 0.5 + vec2(0.0031, 0.0017)));
    return vec4(plane * (soft ? 1.0 : 16384.0), 0.0);
}

void main() {
    fetch_quad();
    vec2 corner = quad_corner(), signs = corner * 2.0 - 1.0, position = vec2(0.0);
    float covers = (tag & 8u) == 0u ? 1.0 : 0.0;
    v_color = tint();
    v_at = vec2(0.0);
#if KIND == MIXED
    v_flash = 0.0;
    v_p = v_q = v_r = vec4(0.0);
    v_kind = int(tag & 7u);
#endif

#if HAS(SPRITE)
    if (IS(SPRITE)) {
        vec4 region = find_region(payload);
        vec2 origin = sprite_origin(), size = region.zw * b;
        mat2 axes = mat2(u_transform) * turned(c) * mat2(size.x, 0.0, 0.0, size.y);
        vec2 first = place(a) - axes * origin;
        bool snap = (PIXEL_ART || (payload >> 24 & 1u) == 1u) && upright(axes);
        position = snap ? snapped(first, axes, corner) : first + axes * corner;
        v_at = (region.xy + region.zw * corner) * u_texel;
#if !PLAIN
        // Sampling stays half a texel inside the region, so that its neighbours never bleed in.
        v_p = vec4(region.xy + 0.5, region.xy + region.zw - 0.5) * u_texel.xyxy;
        v_flash = unpack_share(payload >> 16);
#endif
    }
#endif

#if HAS(GLYPH)
    if (IS(GLYPH)) {
        vec4 region = find_region(payload);
        vec2 size = region.zw * u_glyph_scale;
        position = u_glyph_scale == 1.0 ? snapped(place(a), mat2(size.x, 0.0, 0.0, size.y), corner) : place(a) + size * corner;
        v_at = (region.xy + region.zw * corner) * (PLAIN == 1 ? vec2(1.0) : u_texel);
    }
#endif

#if HAS(LINE)
    if (IS(LINE)) {
        // Nudged, so that a hard line on a whole coordinate takes the pixels that start there.
        vec2 from = place(a) + (PIXEL_ART ? vec2(0.013, 0.007) : vec2(0.0)), along = mat2(u_transform) * (b - a);
        float span = length(along), width = max(c, 0.0) * u_zoom, glow = unpack_length(d);
        along = span > 1e-6 ? along / span : vec2(1.0, 0.0);
        // A line thinner than a pixel is drawn a pixel wide, and fainter.
        float edge = width > 0.0 ? max(width, 1.0) * 0.5 : 0.0, reach = edge + max(glow, 0.5);
        // In pixel art the thinnest line takes one pixel for each step along it, as if drawn by hand.
        edge *= PIXEL_ART && width <= 1.0 ? max(abs(along.x), abs(along.y)) : 1.0;
        float mirror = sign(determinant(mat2(u_transform)));
        v_at = vec2(corner.x * span, 0.0) + signs * reach;
        position = from + along * v_at.x + vec2(-along.y, along.x) * v_at.y * mirror;
        vec3 start = joint(payload & 0x3fffu, 1.0), end = joint(payload >> 14, -1.0);
        v_p = vec4(span, edge, 1.0 / max(glow, 1e-3), glow > 0.0 ? unpack_share(d >> 16) : 0.0);
        v_q = vec4(start.xy, end.xy);
        v_r = vec4(start.z, end.z - end.x * span, PIXEL_ART ? sign(width) : min(width, 1.0), unpack_share(d >> 24) * color.a);
    }
#endif

#if HAS(BOX) || HAS(ARC)
    if (IS(BOX) || IS(ARC)) {
        vec2 half_size = (IS(BOX) ? abs(b) : vec2(max(b.x, 0.0))) * u_zoom;
        float glow = unpack_length(payload), stroke = unpack_length(d >> 16);
        float radius = IS(BOX) ? min(unpack_length(d), min(half_size.x, half_size.y)) : half_size.x;
        mat2 axes = mat2(u_transform) * turned(IS(BOX) ? c : c + b.y * 0.5) / u_zoom;
        vec2 center = place(a);
        // Large upright boxes get whole-pixel edges: they are panels and bars, which have to meet.
        if (IS(BOX) && upright(axes) && (PIXEL_ART || min(half_size.x, half_size.y) >= 4.0)) {
            mat2 sides = axes * mat2(half_size.x * 2.0, 0.0, 0.0, half_size.y * 2.0);
            vec2 first = center - axes * half_size;
            vec2 near = snapped(first, sides, vec2(0.0)), far = snapped(first, sides, vec2(1.0));
            center = (near + far) * 0.5;
            half_size = abs(far - near) * 0.5;
            stroke = stroke > 0.0 ? max(floor(stroke + 0.5), 1.0) : 0.0;
            axes = mat2(1.0);
        }
        v_at = signs * (half_size + max(glow, 0.5));
        position = half_size.x * half_size.y > 0.0 || glow > 0.0 ? center + axes * v_at : center;
        float half_sweep = IS(BOX) ? PI : abs(b.y) * 0.5;
        v_p = vec4(half_size - radius, 1.0 / max(glow, 1e-3), glow > 0.0 ? unpack_share(payload >> 16) : 0.0);
        v_q = vec4(radius, stroke > 0.0 ? stroke : 1e6, cos(half_sweep), sin(half_sweep));
        v_r.x = half_sweep < PI - 1e-4 ? 0.0 : -1e6;
        position = half_sweep > 0.0 ? position : center;
    }
#endif

#if HAS(GRADIENT)
    if (IS(GRADIENT)) {
        mat2 axes = mat2(u_transform) * turned(c) * mat2(b.x * 2.0, 0.0, 0.0, b.y * 2.0);
        vec2 first = place(a) - axes * vec2(0.5);
        position = upright(axes) ? snapped(first, axes, corner) : first + axes * corner;
        v_at = signs;
        v_p = vec4(unpack_color(d).rgb, covers) * unpack_color(d).a;
        v_q.xyz = vec3(equal(uvec3(payload & 3u), uvec3(1u, 0u, 2u)));
    }
#endif

#if HAS(TRIANGLE)
    if (IS(TRIANGLE)) {
        vec2 up = vec2(1.0, -1.0), top = vec2(0.0, u_target.y);
        vec2 p = place(a) * up + top, q = place(b) * up + top, r = place(vec2(c, uintBitsToFloat(d))) * up + top;
        float winding = sign(determinant(mat2(q - p, r - p)));
        uint soft = PIXEL_ART ? 0u : payload;
        v_p = edge(p, q, winding, (soft & 1u) != 0u);
        v_q = edge(q, r, winding, (soft & 2u) != 0u);
        v_r = edge(r, p, winding, (soft & 4u) != 0u);
        // The quad is the rectangle that stands on the longest side, a pixel larger all round.
        vec3 sides = vec3(distance(p, q), distance(q, r), distance(r, p));
        float span = max(sides.x, max(sides.y, sides.z));
        mat3x2 order = span == sides.x ? mat3x2(p, q, r) : span == sides.y ? mat3x2(q, r, p) : mat3x2(r, p, q);
        vec2 along = (order[1] - order[0]) / span, inward = vec2(-along.y, along.x) * winding;
        vec2 offset = corner * vec2(span, dot(order[2] - order[0], inward)) + signs;
        position = (order[0] + along * offset.x + inward * offset.y - top) * up;
    }
#endif

    emit(position);
}
