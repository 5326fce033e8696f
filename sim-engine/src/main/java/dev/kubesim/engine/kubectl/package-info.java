/**
 * The built-in kubectl: a program for the shell, and a client of the API server like any other. Each verb is a class
 * in a subpackage and a row in {@code Verbs}.
 */
package dev.kubesim.engine.kubectl;
