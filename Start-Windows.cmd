@echo off
setlocal DisableDelayedExpansion
chcp 65001 >nul
title Campaign Kit
if not exist "%~dp0run.py" goto zipped

rem Each is tried out, since Windows has a "python" of its own that only opens its store.
rem 3.12 comes first, as the one that run.py advises where a library lacks a build for another.
set "FITS=import sys; sys.exit(sys.version_info[:2] < (3, 11) or sys.maxsize < 2**32)"
set "FOUND=py -3.12"
%FOUND% -c "%FITS%" >nul 2>nul
if %errorlevel% equ 0 goto run
set "FOUND=py -3"
%FOUND% -c "%FITS%" >nul 2>nul
if %errorlevel% equ 0 goto run
set "FOUND=python"
%FOUND% -c "%FITS%" >nul 2>nul
if %errorlevel% equ 0 goto run

echo Campaign Kit needs Python, 64-bit, version 3.11 or newer. It is free.
echo Install it from the address below, then double-click this file again.
echo.
echo Для Campaign Kit нужен Python: 64-разрядный, версии 3.11 или новее. Он бесплатный.
echo Установите его по адресу ниже и снова дважды щёлкните этот файл.
echo.
echo     https://www.python.org/downloads/
echo.
goto failed

:run
%FOUND% "%~dp0run.py" %*
if %errorlevel% equ 0 exit /b 0
goto failed

:zipped
echo Unzip it first: right-click the zip file, choose "Extract All", and open this file in the new folder.
echo Сначала распакуйте архив: щёлкните по нему правой кнопкой, выберите "Извлечь все" и откройте этот файл в новой папке.

:failed
pause
exit /b 1
