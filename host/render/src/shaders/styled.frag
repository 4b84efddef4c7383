// Colours one pixel of a sprite with a style. A `main` follows, which is a game's shader or a plain copy.

uniform sampler2D jj_picture1, jj_picture2, jj_picture3, jj_picture4;
uniform vec4 u_values[64];
uniform vec4 u_is_set[16];
out vec4 jj_pixel;

vec2 jj_texels_of(sampler2D picture, vec4 rect) { return vec2(textureSize(picture, 0)) * abs(rect.zw); }

// Sampling stays half a texel inside a picture, so that its neighbours never bleed in.
vec2 jj_inside(vec2 at, vec2 texels) {
    vec2 inset = 0.5 / max(texels, 1.0);
    return clamp(at, inset, 1.0 - inset);
}

vec4 jj_read(sampler2D picture, vec4 rect, vec2 at) {
    vec4 texel = textureLod(picture, rect.xy + rect.zw * jj_inside(at, jj_texels_of(picture, rect)), 0.0);
    return rect.z > 0.0 ? texel : vec4(0.0);
}

vec4 jj_source(vec2 at) {
    // The backdrop goes on past the sprite. With a margin, anything else is clear there.
    vec2 within = u_options.x > 0.0 ? at : jj_inside(at, v_size.xy);
    vec4 texel = textureLod(jj_picture0, v_corner.xy + mat2(v_axes) * within, 0.0);
    texel.a = max(texel.a, u_options.y);
    return u_options.z > 0.0 && at != clamp(at, 0.0, 1.0) ? vec4(0.0) : texel;
}

void jj_finish(vec4 texel) {
    jj_pixel = mix(texel, texel.aaaa, v_corner.z) * v_color;
    if (u_rects[4].z > 0.0) {
        jj_pixel *= jj_read(jj_picture4, u_rects[4], v_at).a;
    }
}

// The rest is what a game's shader calls. As on Shadertoy, its y runs up and its colours are straight.

vec4 jj_sample(int channel, vec2 uv) {
    vec2 at = vec2(uv.x, 1.0 - uv.y);
    vec4 texel = channel == 0 ? jj_source(at)
        : channel == 1 ? jj_read(jj_picture1, u_rects[1], fract(at))
        : channel == 2 ? jj_read(jj_picture2, u_rects[2], fract(at))
        : jj_read(jj_picture3, u_rects[3], fract(at));
    // What was added to a clear layer has colour and no alpha.
    float alpha = max(max(texel.r, texel.g), max(texel.b, texel.a));
    return vec4(texel.rgb / max(alpha, 1e-6), alpha);
}

vec3 jj_size(int channel) {
    return channel == 0 ? v_size : vec3(channel == 1 ? jj_texels_of(jj_picture1, u_rects[1])
        : channel == 2 ? jj_texels_of(jj_picture2, u_rects[2]) : jj_texels_of(jj_picture3, u_rects[3]), 1.0);
}

vec4 jj_value(int slot) { return u_values[slot & 63]; }
bool jj_is_set(int slot) { return u_is_set[slot >> 2 & 15][slot & 3] > 0.0; }
vec2 jj_position() { return vec2(v_at.x, 1.0 - v_at.y) * v_size.xy; }

void jj_output(vec4 color) {
    color = clamp(color, 0.0, 1.0);
    jj_finish(vec4(color.rgb, 1.0) * max(color.a, u_options.y));
}

