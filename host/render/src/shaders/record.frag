// Colours one pixel of a record's quad.

uniform sampler2D u_atlas;
out vec4 o_color;

// How much of a pixel is covered, `outside` pixels from an edge.
float coverage(float outside) {
    return PIXEL_ART ? step(outside, 0.0) : clamp(0.5 - outside, 0.0, 1.0);
}

#if KIND != GLYPH && KIND != SPRITE
float glow(float outside) {
    float left = clamp(1.0 - outside * v_p.z, 0.0, 1.0);
    return left * left * v_p.w;
}
#endif

void main() {
    o_color = vec4(0.0);

#if KIND == SPRITE && PLAIN
    o_color = textureLod(u_atlas, v_at, 0.0) * v_color;
#elif HAS(SPRITE)
    if (IS(SPRITE)) {
        vec4 texel = textureLod(u_atlas, clamp(v_at, v_p.xy, v_p.zw), 0.0);
        o_color = mix(texel, texel.aaaa, v_flash) * v_color;
    }
#endif

#if KIND == GLYPH && PLAIN
    o_color = texelFetch(u_atlas, ivec2(v_at), 0) * v_color;
#elif HAS(GLYPH)
    if (IS(GLYPH)) {
        o_color = textureLod(u_atlas, v_at, 0.0) * v_color;
    }
#endif

#if HAS(LINE)
    if (IS(LINE)) {
        float outside = length(vec2(v_at.x - clamp(v_at.x, 0.0, v_p.x), v_at.y)) - v_p.y;
        vec2 cuts = clamp(vec2(dot(v_at, v_q.xy), dot(v_at, v_q.zw)) + v_r.xy, 0.0, 1.0);
        float cut = cuts.x * cuts.y, core = coverage(outside) * v_r.z;
        // Opaque lines may overlap at a joint. Cutting them would leave a faint seam.
        o_color = vec4(mix(v_color.rgb, vec3(1.0), v_r.w), v_color.a) * core * (v_color.a == 1.0 ? 1.0 : cut);
        o_color.rgb += v_color.rgb * glow(outside) * (1.0 - core) * cut;
    }
#endif

#if HAS(BOX) || HAS(ARC)
    if (IS(BOX) || IS(ARC)) {
        vec2 past = abs(v_at) - v_p.xy;
        float outside = length(max(past, 0.0)) + min(max(past.x, past.y), 0.0) - v_q.x;
        outside = max(outside, -outside - v_q.y);
        if (IS(ARC)) {
            vec2 at = vec2(v_at.x, abs(v_at.y)), side = v_q.zw;
            float to_side = length(at - side * max(dot(at, side), 0.0)) * sign(side.x * at.y - side.y * at.x);
            outside = max(outside, to_side + v_r.x);
        }
        float core = coverage(outside);
        o_color = v_color * core + vec4(v_color.rgb * glow(outside) * (1.0 - core), 0.0);
    }
#endif

#if HAS(GRADIENT)
    if (IS(GRADIENT)) {
        o_color = mix(v_color, v_p, dot(v_q.xyz, vec3(v_at * 0.5 + 0.5, min(length(v_at), 1.0))));
        // Half a level of noise hides the bands in a dark sky.
        float noise = fract(dot(gl_FragCoord.xy, vec2(0.7548777, 0.5698403))) - 0.5;
        o_color.rgb += PIXEL_ART ? 0.0 : noise / 255.0;
    }
#endif

#if HAS(TRIANGLE)
    if (IS(TRIANGLE)) {
        vec3 pixel = vec3(gl_FragCoord.xy, 1.0);
        vec3 inside = clamp(vec3(dot(v_p.xyz, pixel), dot(v_q.xyz, pixel), dot(v_r.xyz, pixel)) + 0.5, 0.0, 1.0);
        o_color = v_color * min(inside.x, min(inside.y, inside.z));
    }
#endif
}
