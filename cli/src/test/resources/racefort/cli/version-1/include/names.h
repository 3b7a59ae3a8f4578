#define SCRATCH t
