@echo off
rem Runs kiri from an unpacked release.
rem
rem   JAVA_HOME        the Java to use, 17 or later; default: the java on the PATH
rem   KIRI_JAVA_OPTS   more JVM options, separated by spaces
setlocal DisableDelayedExpansion

rem Only the PATH is searched: cmd by itself would prefer a java.exe in the current folder.
set "KIRI_JAVA="
for %%J in (java.exe) do set "KIRI_JAVA=%%~$PATH:J"
if defined JAVA_HOME set "KIRI_JAVA=%JAVA_HOME:"=%\bin\java.exe"
if exist "%KIRI_JAVA%" goto run
echo kiri: no java was found; install Java 17 or later, or set JAVA_HOME to it 1>&2
exit /b 2

:run
"%KIRI_JAVA%" -XX:+DisplayVMOutputToStderr -Xlog:disable "-Xlog:all=warning:stderr" -XX:TieredStopAtLevel=1 -Dfile.encoding=UTF-8 %KIRI_JAVA_OPTS% -jar "%~dp0..\lib\kiri.jar" %*
exit /b %ERRORLEVEL%
