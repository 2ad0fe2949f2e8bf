/* How many shadow cascades there are, and how they nest. For GLSL and C. */
#ifndef LQ_CASCADE_LAYOUT_H
#define LQ_CASCADE_LAYOUT_H

#define LQ_SUN_MAX_NESTED 5
#define LQ_PUNCTUAL_MAX_CASCADES 4
/* Only the punctual lights that are brightest at the focus get cascades, which then take at most
 * 96 MiB. */
#define LQ_MAX_CASCADED_PUNCTUALS 6

/* Each cascade is this many times as large as the one before. */
#define LQ_CASCADE_RATIO 3
/* A cascade moves in steps of a quarter of its size, so what it follows is within an eighth of its
 * centre. A little more is left for the filter. */
#define LQ_CASCADE_STEPS 4
#define LQ_CASCADE_REACH 0.37

#endif
