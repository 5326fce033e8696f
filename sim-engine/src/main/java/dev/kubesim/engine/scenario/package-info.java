/** Labs as data: a set-up, incidents and objectives, and what a student has made of them. */
package dev.kubesim.engine.scenario;
