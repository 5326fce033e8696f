/** Classes: one scenario given to many students, their progress, one stream for all, and acting on all at once. */
package dev.kubesim.service.classroom;
