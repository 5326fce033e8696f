/** Tests a scenario and its grader: right answers must win, and wrong ones, listed or made up, must not. */
package dev.kubesim.engine.verify;
