/* Elementary functions for constant folding, good to about 1e-15. They use only IEEE arithmetic, so that a shader
 * compiles to the same bytes whichever C library is linked. */

#ifndef GENIR_MATHS_H
#define GENIR_MATHS_H

double gen_trunc(double x);
double gen_floor(double x);
double gen_round(double x); /* Ties to even. */
double gen_exp2(double x);
double gen_log2(double x);
double gen_pow(double x, double y);
double gen_sin(double x);
double gen_cos(double x);
double gen_atan2(double y, double x);

#endif /* GENIR_MATHS_H */
