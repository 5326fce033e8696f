/** The package managers of images: apt and apk. */
package dev.kubesim.engine.program.packages;
