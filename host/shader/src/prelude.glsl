#version 450
// Goes before a game's shader, and gives it what Shadertoy does.

// The renderer has the real ones. These are cut out of what is written.
vec4 jj_sample(int channel, vec2 uv) { return vec4(uv, channel, 0.0); }
vec3 jj_size(int channel) { return vec3(channel); }
vec4 jj_value(int slot) { return vec4(slot); }
bool jj_is_set(int slot) { return slot > 0; }
vec2 jj_position() { return vec2(0.0); }
void jj_output(vec4 color) {}

vec4 jj_texture(int channel, vec2 uv) { return jj_sample(channel, uv); }
vec4 jj_texture(int channel, vec2 uv, float level) { return jj_sample(channel, uv); }
vec4 jj_texture(int channel, vec2 uv, vec2 across, vec2 up) { return jj_sample(channel, uv); }
vec4 jj_fetch(int channel, ivec2 at, int level) { return jj_sample(channel, (vec2(at) + 0.5) / jj_size(channel).xy); }
ivec2 jj_texels(int channel, int level) { return ivec2(jj_size(channel).xy); }

mat2 jjM2(vec4 all) { return mat2(all.xy, all.zw); }
mat2 jjM2(float diagonal) { return mat2(diagonal); }
mat2 jjM2(mat2 same) { return same; }
mat2 jjM2(mat3 larger) { return mat2(larger[0].xy, larger[1].xy); }
// A macro may have been the argument.
mat2 jjM2(float a, float b, float c, float d) { return mat2(a, b, c, d); }

vec3 iResolution;
float iScale;
float iTime;
int iFrame;
vec4 iMouse;
vec3 iChannelResolution[4];
float iChannelTime[4];
const float iTimeDelta = 1.0 / 60.0;
const float iFrameRate = 60.0;
const float iSampleRate = 48000.0;
const vec4 iDate = vec4(0.0);
const int iChannel0 = 0;
const int iChannel1 = 1;
const int iChannel2 = 2;
const int iChannel3 = 3;

#define sampler2D int
#define texture jj_texture
#define texture2D jj_texture
#define textureLod jj_texture
#define textureGrad jj_texture
#define texelFetch jj_fetch
#define textureSize jj_texels
#define HW_PERFORMANCE 0
// These are keywords only in the later GLSL that naga reads.
#define sample jj_own_sample
#define buffer jj_own_buffer
#define shared jj_own_shared
