/** Grades: what attempts, lateness, manual marks and weights come to. Nothing that can be worked out is stored. */
package dev.kubesim.service.gradebook;
