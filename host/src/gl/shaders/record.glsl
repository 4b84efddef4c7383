// Shared by both stages that draw records. KIND is one kind of record, or MIXED for any.
// The layout of each kind is in the ABI's draw.rs. All distances here are in pixels of the picture.

#define SPRITE 0
#define LINE 1
#define BOX 2
#define ARC 3
#define GRADIENT 4
#define TRIANGLE 5
#define MIXED 7
#define HAS(k) (KIND == k || KIND == MIXED)

#if KIND == MIXED
flat VARYING int v_kind;
#define IS(k) (v_kind == k)
#else
#define IS(k) (KIND == k)
#endif

// Where this point is, in the record's own frame.
VARYING vec2 v_at;
// Premultiplied. An additive record has no alpha, so one blend function serves for both.
flat VARYING vec4 v_color;
// These mean something else for each kind.
flat VARYING vec4 v_p;
#if KIND == SPRITE
flat VARYING float v_flash;
#define FLASH v_flash
#else
flat VARYING vec4 v_q;
flat VARYING vec4 v_r;
#define FLASH v_q.x
#endif

const float PI = 3.14159265;
