// Shared by both stages that draw records. KIND is one kind of record, or MIXED for any.
// The layout of each kind is in the ABI's draw.rs. All distances here are in pixels of the picture.

#define SPRITE 0
#define LINE 1
#define BOX 2
#define ARC 3
#define GRADIENT 4
#define TRIANGLE 5
#define GLYPH 6
#define MIXED 7
#define HAS(k) (KIND == k || KIND == MIXED)

#if KIND == MIXED
flat VARYING int v_kind;
#define IS(k) (v_kind == k)
#else
#define IS(k) (KIND == k)
#endif

// llvmpipe draws an upright quad as one rectangle, in half the time, but only if nothing is flat.
#if KIND == SPRITE || KIND == GLYPH
#define CONSTANT LINEAR
#else
#define CONSTANT flat
#endif

// A software renderer pays for each of these on every pixel, so a kind has only those it needs.
// Where this point is, in the record's own frame.
LINEAR VARYING vec2 v_at;
CONSTANT VARYING vec4 v_color;
#if HAS(SPRITE) && !PLAIN
LINEAR VARYING float v_flash;
#endif
// These mean something else for each kind.
#if KIND != GLYPH && !PLAIN
CONSTANT VARYING vec4 v_p;
#endif
#if KIND != GLYPH && KIND != SPRITE
flat VARYING vec4 v_q;
flat VARYING vec4 v_r;
#endif

const float PI = 3.14159265;
