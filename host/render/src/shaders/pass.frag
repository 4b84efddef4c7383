// The passes over a whole picture. The one to compile is defined, with its options.

uniform sampler2D u_picture;
uniform sampler2D u_bloom;
uniform vec4 u_p;
uniform vec4 u_q;
uniform vec4 u_r;
uniform vec4 u_fade;
LINEAR in vec2 v_at;
out vec4 o_color;

vec3 picture(vec2 at) { return textureLod(u_picture, at, 0.0).rgb; }

vec3 nearest(sampler2D image, vec2 at) {
    return texelFetch(image, ivec2(clamp(at, 0.0, 0.99999) * vec2(textureSize(image, 0))), 0).rgb;
}

// The vignette and the fade as one premultiplied layer. u_p.x: the vignette.
vec4 veil() {
    vec2 from_center = v_at * 2.0 - 1.0;
    float dark = clamp(u_p.x * smoothstep(0.3, 2.0, dot(from_center, from_center)), 0.0, 1.0);
    return vec4(u_fade.rgb * u_fade.a, mix(dark, 1.0, u_fade.a));
}

void main() {
#if defined(SHRINK)
    // u_p.x: the brightness below which nothing is kept.
    vec3 color = picture(v_at);
    float brightness = max(color.r, max(color.g, color.b));
    o_color = vec4(color * clamp((brightness - u_p.x) / max(brightness * (1.0 - u_p.x), 1e-3), 0.0, 1.0), 1.0);
#elif defined(BLUR)
    // A nine-tap Gaussian in five fetches. u_p.xy: one tap's step.
    vec3 near = picture(v_at + u_p.xy * 1.3846) + picture(v_at - u_p.xy * 1.3846);
    vec3 far = picture(v_at + u_p.xy * 3.2308) + picture(v_at - u_p.xy * 3.2308);
    o_color = vec4(picture(v_at) * 0.227 + near * 0.3162 + far * 0.0703, 1.0);
#elif defined(ENLARGE)
    // Even pixels at any scale: only the seam between two is blended. u_p: size, then scale.
    vec2 texel = v_at * u_p.xy, seam = floor(texel + 0.5);
    o_color = textureLod(u_picture, (seam + clamp((texel - seam) * u_p.zw, -0.5, 0.5)) / u_p.xy, 0.0);
#elif defined(STRETCH)
    o_color = vec4(picture(v_at), 1.0);
#elif defined(VEIL)
    o_color = veil();
#else
    // u_p.y: the bloom. u_p.zw: the chromatic shift. u_q: gain. u_r.xy: saturation and contrast.
    // Filtering is most of what a pixel costs a software renderer, so none is done that can be spared.
    vec3 color = nearest(u_picture, v_at);
#ifdef CHROMA
    vec2 shift = (v_at * 2.0 - 1.0) * u_p.zw;
    // These two are filtered, because a shift is often under a pixel.
    color.rb = vec2(picture(v_at - shift).r, picture(v_at + shift).b);
#endif
#ifdef BLOOM
    // What is bright already gains less, so that it keeps its colour and its detail.
    color += nearest(u_bloom, v_at) * u_p.y * (1.0 - 0.85 * max(color.r, max(color.g, color.b)));
#endif
    color = mix(vec3(dot(color, vec3(0.299, 0.587, 0.114))), color, u_r.x);
    color = clamp(((color - 0.5) * u_r.y + 0.5) * u_q.rgb, 0.0, 1.0);
    vec4 over = veil();
    o_color = vec4(color * (1.0 - over.a) + over.rgb, 1.0);
#endif
}
