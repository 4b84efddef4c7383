// What every vertex shader for records starts with.

// Two texels to a record, and 1024 records to a row. An instance is 128 of them, from u_first on.
uniform highp usampler2D u_records;
uniform float u_first;
// From a record's coordinates to the target's pixels, y down.
uniform mat3x2 u_transform;
uniform float u_zoom;
uniform vec2 u_target;
// How far the viewport reaches past the target on each side.
uniform float u_margin;
// Each region's left, top, width and height in the atlas, 256 to a row.
uniform highp sampler2D u_regions;
uniform vec2 u_texel;

vec2 place(vec2 point) { return u_transform * vec3(point, 1.0); }
float unpack_share(uint bits) { return float(bits & 0xffu) / 255.0; }
vec4 unpack_color(uint bits) { return vec4(uvec4(bits) >> uvec4(0, 8, 16, 24) & 255u) / 255.0; }
vec4 find_region(uint bits) { return texelFetch(u_regions, ivec2(bits & 255u, bits >> 8 & 255u), 0); }

mat2 turned(float angle) {
    // Drivers' sines lose precision far from zero.
    angle -= 6.2831853 * floor(angle / 6.2831853 + 0.5);
    float s = sin(angle), c = cos(angle);
    return mat2(c, s, -s, c);
}

bool upright(mat2 axes) {
    vec4 size = abs(vec4(axes[0], axes[1]));
    return min(size.y + size.z, size.x + size.w) < 0.01;
}

// A corner of an upright quad on whole pixels. Rounding to 256ths first makes the sum exact, so equal
// quads come out equal and neighbours meet.
vec2 snapped(vec2 first, mat2 axes, vec2 corner) {
    return floor((floor(first * 256.0 + 0.5) + floor(axes * corner * 256.0 + 0.5)) / 256.0 + 0.5);
}

// The fields of the record that was fetched.
vec2 a, b;
float c;
vec4 color;
uint d, tag, payload;

// Returns its index.
int fetch(int offset) {
    int index = int(u_first) + offset;
    ivec2 texel = ivec2((index & 1023) * 2, index >> 10);
    uvec4 front = texelFetch(u_records, texel, 0), back = texelFetch(u_records, texel + ivec2(1, 0), 0);
    a = uintBitsToFloat(front.xy);
    b = uintBitsToFloat(front.zw);
    c = uintBitsToFloat(back.x);
    color = unpack_color(back.y);
    d = back.z;
    tag = back.w;
    payload = tag >> 4;
    return index;
}

int fetch_quad() { return fetch(gl_InstanceID * 128 + (gl_VertexID >> 2)); }
vec2 quad_corner() { return vec2(gl_VertexID & 1, gl_VertexID >> 1 & 1); }
// Premultiplied. An additive record has no alpha, so one blend function serves for both.
vec4 tint() { return vec4(color.rgb, (tag & 8u) == 0u ? 1.0 : 0.0) * color.a; }
vec2 sprite_origin() { return vec2(int(d << 16) >> 16, int(d) >> 16) / 4096.0; }

void emit(vec2 position) {
    gl_Position = vec4((position * 2.0 - u_target) / (u_target + 2.0 * u_margin) * vec2(1.0, -1.0), 0.0, 1.0);
}
